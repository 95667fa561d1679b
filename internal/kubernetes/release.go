// Package kubernetes describes the releases that beds can run, and the etcd and CoreDNS that go with each.
package kubernetes

import (
	"cmp"
	"maps"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

// Release is a version of Kubernetes.
type Release struct {
	Version string
	// The tags are those that this version's kubeadm asks for.
	EtcdTag, PauseTag, CoreDNSTag string
	// Etcd is nil where Debian's package serves.
	Etcd *image.Module
	// UsersEtcd says that Etcd is the user's tree, which then takes the place of Debian's on hosts too.
	UsersEtcd bool
	CoreDNS   *image.Module
	// UsersNode says that all of the release comes from the user's node image, so only Version holds.
	UsersNode bool

	module *image.Module
}

// The pinned modules for which a user can give a tree.
var (
	Module        = &image.Module{Name: "kubernetes", Pins: fixtures.FS}
	EtcdModule    = &image.Module{Name: "etcd", Pins: fixtures.FS}
	CoreDNSModule = &image.Module{Name: "coredns", Pins: fixtures.FS}
)

// pinned starts with the default.
var pinned = []*Release{
	Release{Version: "v1.32.5", EtcdTag: "3.5.16-0", PauseTag: "3.10", CoreDNSTag: "v1.11.3", CoreDNS: CoreDNSModule}.builtFrom(*Module),
	Release{Version: "v1.37.2", EtcdTag: "3.7.0-0", PauseTag: "3.10.2", CoreDNSTag: "v1.14.6", CoreDNS: CoreDNSModule, Etcd: EtcdModule}.
		builtFrom(image.Module{Name: Module.Name, Pin: "kubernetes-1.37", Pins: fixtures.FS}),
}

func (r Release) builtFrom(module image.Module) *Release {
	module.Tags, module.Stamp = []string{"providerless", "selinux", "notest", "grpcnotrace"}, nil
	// From the version that the programs report, kubeadm and kind choose what to do.
	minor := strings.Split(r.Version, ".")[1]
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		module.Stamp = append(module.Stamp, pkg+".gitVersion="+r.Version, pkg+".gitMajor=1", pkg+".gitMinor="+minor, pkg+".gitTreeState=clean")
	}
	r.module = &module
	return &r
}

// Of returns what is known of a bed's release without its source. That is all of a pinned one; any other has the
// default's etcd and CoreDNS until it is Read. A version that does not exist, which is refused before a bed starts,
// gives the default.
func Of(spec bed.Spec) *Release {
	version, _ := Version(spec.Kubernetes)
	version = cmp.Or(version, pinned[0].Version)
	for _, r := range pinned {
		if r.Version == version {
			return r
		}
	}
	unread := *pinned[0]
	unread.Version = version
	return unread.builtFrom(unpinned(Module.Name, kubernetesPath, version, anyGo))
}

func (r *Release) reached(series string) bool {
	return semver.Compare(semver.MajorMinor(r.Version), series) >= 0
}

// Patches are kubeadm patches whose form depends on the version.
func (r *Release) Patches() []string {
	// Elliptic keys are made in no time, where RSA's take seconds. From 1.36 on, kind writes kubeadm's v1beta4.
	patches := []string{"kind: ClusterConfiguration\nfeatureGates: {PublicKeysECDSA: true}"}
	if r.reached("v1.36") {
		patches = []string{
			"kind: ClusterConfiguration\nencryptionAlgorithm: ECDSA-P256",
			// This kubeadm's first wait for the API server is a call's one minute, where 1.32's is four. After a reset,
			// containerd can hold the name of a half-made sandbox for that minute.
			"kind: InitConfiguration\ntimeouts: {kubernetesAPICall: 4m}",
		}
	}
	if r.reached("v1.35") {
		patches = append(patches, "kind: KubeletConfiguration\nfailCgroupV1: false")
	}
	return patches
}

// FeatureGates returns those of the wanted that this release lets be set. Its kubelet panics on any other.
func (r *Release) FeatureGates(wanted map[string]bool) map[string]bool {
	gates := maps.Clone(wanted)
	if r.reached("v1.34") {
		delete(gates, "SchedulerQueueingHints")
	}
	return gates
}

// Program is one of the release's commands, placed in dir.
func (r *Release) Program(name, dir string) image.File {
	return r.module.Program("cmd/"+name, dir+name)
}

// EtcdIn is the release's etcd, placed in dir, or nothing where Debian's serves.
func (r *Release) EtcdIn(dir string) []image.File {
	if r.Etcd == nil {
		return nil
	}
	return []image.File{r.Etcd.Program(".", dir+"etcd")}
}
