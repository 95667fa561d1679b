package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

type policyRule struct{ Verbs, APIGroups, Resources, ResourceNames, NonResourceURLs []string }

type reference struct{ Kind, Namespace, Name string }

func (r reference) String() string { return r.Kind + " " + path.Join(r.Namespace, r.Name) }

// addRights notes each thing that RBAC lets someone do, so that it does not matter which role or binding gives it.
func (s *State) addRights(objects []object) {
	roles := map[string][]policyRule{}
	for _, o := range objects {
		if o.group == "rbac.authorization.k8s.io" && strings.HasSuffix(o.kind, "Role") {
			roles[o.String()] = field[[]policyRule](o, "rules")
		}
	}
	for _, o := range objects {
		if o.group != "rbac.authorization.k8s.io" || !strings.HasSuffix(o.kind, "Binding") {
			continue
		}
		role := field[reference](o, "roleRef")
		if role.Kind == "Role" {
			role.Namespace = o.metadata.Namespace
		}
		for _, subject := range field[[]reference](o, "subjects") {
			who := s.aliases.Replace(subject.String())
			what := fmt.Sprintf("the %s has more rights, through the %s", who, s.aliases.Replace(o.String()))
			for _, rule := range roles[role.String()] {
				for _, right := range rule.rights() {
					s.Facts.Openings = append(s.Facts.Openings, Opening{
						Rule: scenario.Access, What: what, Example: "it may " + right.String(), From: o.source(),
						Marks: []string{strings.Join([]string{who, cmp.Or(o.metadata.Namespace, "*"), right.verb, right.group, right.resource, right.name}, "\t")},
					})
				}
			}
		}
	}
}

type right struct{ verb, group, resource, name string }

func (r right) String() string {
	if r.verb == "*" && r.resource == "*" {
		return "do anything"
	}
	return strings.TrimSuffix(r.verb+" "+r.resource+" "+r.name, " *")
}

func (rule policyRule) rights() (rights []right) {
	names := rule.ResourceNames
	if len(names) == 0 {
		names = []string{"*"}
	}
	for _, verb := range rule.Verbs {
		for _, url := range rule.NonResourceURLs {
			rights = append(rights, right{verb, "paths", url, "*"})
		}
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				for _, name := range names {
					rights = append(rights, right{verb, group, resource, name})
				}
			}
		}
	}
	return rights
}

// strangers are asked about directly, since RBAC may not be what decides.
var strangers = map[string]string{
	"an anonymous user":     `"user": "system:anonymous", "groups": ["system:unauthenticated"]`,
	"a new service account": `"user": "system:serviceaccount:new:new", "groups": ["system:serviceaccounts", "system:authenticated"]`,
}

type accessReview struct{ Status struct{ Allowed bool } }

func (s *State) addStrangersRights(ctx context.Context, api server) error {
	for who, identity := range strangers {
		for _, right := range []right{{verb: "list", resource: "secrets"}, {verb: "create", resource: "pods"}} {
			review, err := fetch[accessReview](ctx, api, "/apis/authorization.k8s.io/v1/subjectaccessreviews", plainJSON, fmt.Sprintf(
				`{"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": {%s, "resourceAttributes": {"verb": %q, "resource": %q}}}`,
				identity, right.verb, right.resource))
			if err != nil {
				return err
			}
			if review.Status.Allowed {
				s.opening(Opening{Rule: scenario.Access, What: fmt.Sprintf("%s may %s %s in every namespace", who, right.verb, right.resource), From: apiSource})
			}
		}
	}
	return nil
}
