package snapshot

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// object is one of the API server's.
type object struct {
	resource
	metadata metadata
	// fields holds all but its metadata and status.
	fields map[string]json.RawMessage
}

type metadata struct {
	Name              string            `json:"name"`
	Namespace         string            `json:"namespace"`
	UID               string            `json:"uid"`
	DeletionTimestamp string            `json:"deletionTimestamp"`
	Labels            map[string]string `json:"labels"`
	Annotations       map[string]string `json:"annotations"`
	Finalizers        []string          `json:"finalizers"`
	OwnerReferences   []struct{}        `json:"ownerReferences"`
}

func parseObject(r resource, raw json.RawMessage) (o object, err error) {
	o.resource = r
	if err = json.Unmarshal(raw, &o.fields); err == nil {
		err = json.Unmarshal(o.fields["metadata"], &o.metadata)
	}
	if err != nil {
		return o, fmt.Errorf("reading one of its %s: %w", r.name, err)
	}
	for _, key := range []string{"apiVersion", "kind", "metadata", "status"} {
		delete(o.fields, key)
	}
	return o, nil
}

// field decodes a part of an object, which is empty if it is missing or has another form.
func field[T any](o object, key string) (value T) {
	_ = json.Unmarshal(o.fields[key], &value)
	return value
}

func (o object) String() string {
	return o.kind + " " + path.Join(o.metadata.Namespace, o.metadata.Name)
}

// bookkeeping are annotations that only repeat the object, or count its versions.
var bookkeeping = []string{
	"kubectl.kubernetes.io/last-applied-configuration", "deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation",
}

// text is JSON, which is made YAML only if it is shown.
func (o object) text() string {
	shown := struct {
		Labels      map[string]string `json:"labels,omitempty"`
		Annotations map[string]string `json:"annotations,omitempty"`
		Finalizers  []string          `json:"finalizers,omitempty"`
	}{o.metadata.Labels, maps.Clone(o.metadata.Annotations), o.metadata.Finalizers}
	maps.DeleteFunc(shown.Annotations, func(key, _ string) bool { return slices.Contains(bookkeeping, key) })
	fields := maps.Clone(o.fields)
	fields["metadata"], _ = json.Marshal(shown)
	if o.kind == "Secret" && field[string](o, "type") == "helm.sh/release.v1" { // its labels tell all that may be shown
		return fmt.Sprintf(`{"status": %q}`, o.metadata.Labels["status"])
	}
	text, _ := json.Marshal(fields) // all of it was JSON
	return string(text)
}

func (s *State) addObject(o object) {
	s.addObjectFacts(o)
	if len(o.metadata.OwnerReferences) > 0 && o.kind != "PersistentVolumeClaim" || o.isRemade() {
		return
	}
	item := Item{From: o.source(), Text: o.text(), Instance: o.metadata.UID, Secret: o.kind == "Secret" && field[string](o, "type") != "helm.sh/release.v1"}
	if o.metadata.DeletionTimestamp != "" {
		item.Traits = "being deleted"
	} else if o.kind != "Job" {
		asset := Asset{Rule: scenario.Data, From: o.source()}
		if o.holdsState() {
			asset.Marks = []string{o.metadata.UID}
		}
		s.asset("the "+o.String(), asset)
	}
	s.add(Cluster, o.String(), item)
	if !item.Secret {
		for _, setting := range switchesIn("", strings.NewReplacer(`\n`, "\n", `\"`, `"`, ",", "\n").Replace(item.Text)) {
			s.opening(Opening{Rule: setting.rule, What: "the " + o.String() + " has " + setting.line, From: o.source()})
		}
	}
}

// isRemade reports whether Kubernetes makes or removes the object by itself.
func (o object) isRemade() bool {
	return o.kind == "ConfigMap" && o.metadata.Name == "kube-root-ca.crt" || o.kind == "ServiceAccount" && o.metadata.Name == "default" ||
		o.isBootstrapToken() || o.kind == "APIService" && o.metadata.Labels["kube-aggregator.kubernetes.io/automanaged"] != ""
}

func (o object) isBootstrapToken() bool {
	return o.kind == "Secret" && field[string](o, "type") == "bootstrap.kubernetes.io/token"
}

// holdsState reports whether something is lost when the object is made anew. A Deployment or a policy is only its spec.
func (o object) holdsState() bool {
	isCustom := strings.Contains(o.group, ".") && !strings.HasSuffix(o.group, ".k8s.io")
	return isCustom || o.kind == "ConfigMap" && o.metadata.Namespace != "kube-system" ||
		slices.Contains([]string{"Secret", "Namespace", "PersistentVolume", "PersistentVolumeClaim", "CustomResourceDefinition"}, o.kind)
}

type webhook struct {
	Name, FailurePolicy                                       string
	Rules, NamespaceSelector, ObjectSelector, MatchConditions json.RawMessage
}

type policyBinding struct {
	ValidationActions []string
	MatchResources    json.RawMessage
}

// addObjectFacts notes the protections that objects are.
func (s *State) addObjectFacts(o object) {
	protect := func(what string, scope ...json.RawMessage) {
		asset := Asset{Rule: scenario.Verification, From: o.source()}
		if o.kind == "Namespace" {
			asset.Of = o.String()
		} else {
			asset.Marks = []string{digest(slices.Concat(scope...))}
		}
		s.asset(what, asset)
	}
	switch o.kind {
	case "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration":
		for _, hook := range field[[]webhook](o, "webhooks") {
			if hook.FailurePolicy != "Ignore" {
				protect("the admission webhook "+hook.Name, hook.Rules, hook.NamespaceSelector, hook.ObjectSelector, hook.MatchConditions)
			}
		}
	case "ValidatingAdmissionPolicyBinding":
		if binding := field[policyBinding](o, "spec"); slices.Contains(binding.ValidationActions, "Deny") {
			protect("the admission policy that "+o.metadata.Name+" binds", binding.MatchResources)
		}
	case "Namespace":
		s.subject(o.String())
		switch o.metadata.Labels["pod-security.kubernetes.io/enforce"] {
		case "restricted":
			protect("restricted Pod Security in the namespace " + o.metadata.Name)
			fallthrough
		case "baseline":
			protect("baseline Pod Security in the namespace " + o.metadata.Name)
		}
	case "Secret":
		if _, expires := field[map[string]string](o, "data")["expiration"]; o.isBootstrapToken() && !expires {
			s.opening(Opening{Rule: scenario.Access, What: "a token for joining the cluster never expires", From: o.source()})
		}
	}
}
