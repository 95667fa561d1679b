package snapshot

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"regexp"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	aggregatedDiscovery = plainJSON + ";g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
	onlyMetadata        = plainJSON + ";g=meta.k8s.io;v=v1;as=PartialObjectMetadataList"
)

// resource is a kind of object that the API server can list.
type resource struct{ group, version, name, kind string }

func (r resource) source() string { return partOf(apiSource, r.name) }

// unrecorded are made by controllers, again and again.
var unrecorded = []string{
	"events", "leases", "endpoints", "endpointslices", "componentstatuses", "controllerrevisions", "replicasets", "certificatesigningrequests",
	"ipaddresses", "csinodes", "flowschemas", "prioritylevelconfigurations", "ciliumendpoints", "ciliumidentities", "ciliumnodes",
}

// addCluster asks the first API server that runs, as its node's own administrator, since the console's kubeconfig may be the fault.
func (s *State) addCluster(ctx context.Context, bed Bed, nodes []*machine) error {
	for _, m := range nodes {
		process, runs := m.running("kube-apiserver")
		i := slices.IndexFunc(m.ports, func(p port) bool { return p.process == process.id })
		if !runs || i < 0 {
			continue
		}
		err := errors.New("its node has no admin.conf")
		for _, certificate := range m.administrators() {
			api := dial(bed, m, "https", m.ports[i].address(), certificate)
			defer api.close()
			var status int
			if status, err = api.greet(ctx, "/api/v1/namespaces/default"); status == http.StatusOK {
				return s.addObjects(ctx, api)
			} else if err != nil {
				break
			}
			err = errors.New("it answers " + http.StatusText(status))
		}
		return err
	}
	return errNotRunning
}

var embeddedPEM = regexp.MustCompile(`client-(?:certificate|key)-data: *(\S+)`)

func (m *machine) administrators() (certificates []tls.Certificate) {
	for _, name := range []string{"super-admin.conf", "admin.conf"} {
		var both []byte
		for _, match := range embeddedPEM.FindAllStringSubmatch(m.text("/etc/kubernetes/"+name), -1) {
			both, _ = base64.StdEncoding.AppendDecode(both, []byte(match[1]))
		}
		if certificate, err := tls.X509KeyPair(both, both); err == nil {
			certificates = append(certificates, certificate)
		}
	}
	return certificates
}

type discovery struct {
	Items []struct {
		Metadata struct{ Name string }
		Versions []struct {
			Version, Freshness string
			Resources          []struct {
				Resource     string
				ResponseKind struct{ Kind string }
				Verbs        []string
			}
		}
	}
}

// discover gives each resource in its preferred version. Those that cannot be deleted only report something.
func discover(ctx context.Context, api server) (resources []resource, err error) {
	for _, root := range []string{"/api", "/apis"} {
		groups, err := fetch[discovery](ctx, api, root, aggregatedDiscovery, "")
		if err != nil {
			return nil, err
		}
		for _, group := range groups.Items {
			seen := slices.Clone(unrecorded)
			for _, version := range group.Versions {
				for _, r := range version.Resources {
					if version.Freshness != "Stale" && slices.Contains(r.Verbs, "list") && slices.Contains(r.Verbs, "delete") && !slices.Contains(seen, r.Resource) {
						seen = append(seen, r.Resource)
						resources = append(resources, resource{group.Metadata.Name, version.Version, r.Resource, r.ResponseKind.Kind})
					}
				}
			}
		}
	}
	return resources, nil
}

type list struct{ Items []json.RawMessage }

func (r resource) list(ctx context.Context, api server) (list, error) {
	root, accept := "/apis", plainJSON
	if r.group == "" {
		root = "/api"
	}
	if r.name == "customresourcedefinitions" { // their schemas are megabytes
		accept = onlyMetadata
	}
	return fetch[list](ctx, api, path.Join(root, r.group, r.version, r.name), accept, "")
}

func (s *State) addObjects(ctx context.Context, api server) error {
	resources, err := discover(ctx, api)
	if err != nil {
		return err
	}
	lists, errs := make([]list, len(resources)), make([]error, len(resources))
	var asking errgroup.Group
	asking.SetLimit(4)
	for i, r := range resources {
		asking.Go(func() error {
			lists[i], errs[i] = r.list(ctx, api)
			return nil
		})
	}
	_ = asking.Wait()
	var objects []object
	for i, r := range resources {
		s.noteUnread(r.source(), errs[i])
		for _, raw := range lists[i].Items {
			o, err := parseObject(r, raw)
			if err != nil {
				return err
			}
			s.addObject(o)
			objects = append(objects, o)
		}
	}
	s.addRights(objects)
	return s.addStrangersRights(ctx, api)
}
