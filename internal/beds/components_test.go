package beds

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

var etcdHosts = bed.Spec{Kind: bed.Hosts, Node: image.Image{Packages: []string{kubernetes.EtcdPackage}}}

func TestABedTakesTreesOfThePartsThatItHas(t *testing.T) {
	for want, spec := range map[string]bed.Spec{
		"": {Kind: bed.Hosts}, "etcd": etcdHosts, "etcd kubernetes": {Kind: bed.API}, "coredns etcd kubernetes": {Kind: bed.Cluster},
	} {
		modules, _ := Replaceable(spec)
		if got := strings.Join(slices.Sorted(maps.Keys(modules)), " "); got != want {
			t.Errorf("%s takes %q, want %q", spec.Kind, got, want)
		}
	}
}

func TestAUsersEtcdTakesThePlaceOfDebians(t *testing.T) {
	release := *kubernetes.Of(bed.Spec{})
	release.Etcd, release.UsersEtcd = kubernetes.EtcdModule, true
	for _, spec := range []bed.Spec{etcdHosts, {Kind: bed.API}} {
		if files := imagesOf(spec, &release).Node.Files; len(files) != 1 || files[0].To != "/usr/bin/etcd" {
			t.Errorf("the last layer of %s has %v", spec.Kind, files)
		}
	}
}

func TestAMirrorHasThePodsAndItsNodesNone(t *testing.T) {
	spec := bed.Spec{Kind: bed.Install, Node: image.Image{Pods: []image.Pod{{Ref: "app:1", Root: image.Debian}}}}
	all := imagesOf(spec, kubernetes.Of(spec))
	if len(all.Node.Pods) > 0 || len(all.Mirror.Pods) != 1 || all.Mirror.Preload == "" {
		t.Errorf("the nodes have %v, and the mirror %v", all.Node.Pods, all.Mirror.Pods)
	}
}
