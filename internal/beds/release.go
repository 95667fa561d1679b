package beds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
)

// release is a pinned version of Kubernetes.
type release struct {
	version string
	pin     string
	// The tags are those that this version's kubeadm asks for.
	etcdTag, pauseTag, coreDNSTag string
	// etcd is for a kubeadm that passes flags which Debian's etcd does not have.
	etcd []image.File
	// patches are kubeadm patches whose form depends on the version.
	patches []string
	// removedGates are those that scenarios set and this version no longer has. Its kubelet panics on them.
	removedGates []string

	module    *image.Module
	node, api *image.Image
}

var etcd = &image.Module{Name: "etcd", Pins: fixtures.FS}

// releases starts with the default. Elliptic keys are made in no time, where RSA's take seconds.
var releases = []*release{
	withImages(release{
		version: "v1.32.5", pin: "kubernetes",
		etcdTag: "3.5.16-0", pauseTag: "3.10", coreDNSTag: "v1.11.3",
		patches: []string{"kind: ClusterConfiguration\nfeatureGates: {PublicKeysECDSA: true}"},
	}),
	withImages(release{
		version: "v1.37.2", pin: "kubernetes-1.37",
		etcdTag: "3.7.0-0", pauseTag: "3.10.2", coreDNSTag: "v1.14.6",
		etcd: []image.File{etcd.Program(".", bin+"etcd")},
		patches: []string{
			"kind: ClusterConfiguration\nencryptionAlgorithm: ECDSA-P256",
			"kind: KubeletConfiguration\nfailCgroupV1: false",
			// This kubeadm's first wait for the API server is a call's one minute, where 1.32's is four. After a reset,
			// containerd can hold the name of a half-made sandbox for that minute.
			"kind: InitConfiguration\ntimeouts: {kubernetesAPICall: 4m}",
		},
		removedGates: []string{"SchedulerQueueingHints"},
	}),
}

func withImages(r release) *release {
	r.module = &image.Module{
		Name: "kubernetes", Pin: r.pin, Pins: fixtures.FS,
		Tags: []string{"providerless", "selinux", "notest", "grpcnotrace"},
	}
	// From the version that the programs report, kubeadm and kind choose what to do.
	minor := strings.Split(r.version, ".")[1]
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		r.module.Stamp = append(r.module.Stamp, pkg+".gitVersion="+r.version, pkg+".gitMajor=1", pkg+".gitMinor="+minor, pkg+".gitTreeState=clean")
	}
	r.node, r.api = r.nodeImage(), r.apiImage()
	return &r
}

func (r *release) featureGates(wanted map[string]bool) map[string]bool {
	gates := maps.Clone(wanted)
	for _, name := range r.removedGates {
		delete(gates, name)
	}
	return gates
}

func (r *release) program(name, dir string) image.File {
	return r.module.Program("cmd/"+name, dir+name)
}

// KubernetesVersions lists the pinned versions, the default first.
func KubernetesVersions() []string {
	var versions []string
	for _, r := range releases {
		versions = append(versions, r.version)
	}
	return versions
}

// KubernetesVersion returns the pinned version that a user means by "v1.32.5", "1.32" or nothing.
func KubernetesVersion(typed string) (string, error) {
	versions := KubernetesVersions()
	wanted := "v" + strings.TrimPrefix(cmp.Or(typed, versions[0]), "v")
	for _, version := range versions {
		if wanted == version || wanted == version[:strings.LastIndex(version, ".")] {
			return version, nil
		}
	}
	return "", fmt.Errorf("there is no pin of Kubernetes %q; choose %s", typed, strings.Join(versions, " or "))
}

// releaseOf gives the default for a version that is not pinned, which Prepare refuses.
func releaseOf(typed string) *release {
	version, _ := KubernetesVersion(typed)
	return releases[max(0, slices.Index(KubernetesVersions(), version))]
}
