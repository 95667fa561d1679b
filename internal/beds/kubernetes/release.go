// Package kubernetes holds the pinned releases, and what the beds that run one share.
package kubernetes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

// Release is a pinned version of Kubernetes.
type Release struct {
	Version string
	pin     string
	// The tags are those that this version's kubeadm asks for.
	EtcdTag, PauseTag, CoreDNSTag string
	// Etcd is for a kubeadm that passes flags which Debian's etcd does not have.
	Etcd []image.File
	// Patches are kubeadm patches whose form depends on the version.
	Patches []string
	// removedGates are those that scenarios set and this version no longer has. Its kubelet panics on them.
	removedGates []string

	module *image.Module
}

var etcd = &image.Module{Name: "etcd", Pins: fixtures.FS}

// releases starts with the default. Elliptic keys are made in no time, where RSA's take seconds.
var releases = []*Release{
	withModule(Release{
		Version: "v1.32.5", pin: "kubernetes",
		EtcdTag: "3.5.16-0", PauseTag: "3.10", CoreDNSTag: "v1.11.3",
		Patches: []string{"kind: ClusterConfiguration\nfeatureGates: {PublicKeysECDSA: true}"},
	}),
	withModule(Release{
		Version: "v1.37.2", pin: "kubernetes-1.37",
		EtcdTag: "3.7.0-0", PauseTag: "3.10.2", CoreDNSTag: "v1.14.6",
		Etcd: []image.File{etcd.Program(".", machines.Bin+"etcd")},
		Patches: []string{
			"kind: ClusterConfiguration\nencryptionAlgorithm: ECDSA-P256",
			"kind: KubeletConfiguration\nfailCgroupV1: false",
			// This kubeadm's first wait for the API server is a call's one minute, where 1.32's is four. After a reset,
			// containerd can hold the name of a half-made sandbox for that minute.
			"kind: InitConfiguration\ntimeouts: {kubernetesAPICall: 4m}",
		},
		removedGates: []string{"SchedulerQueueingHints"},
	}),
}

func withModule(r Release) *Release {
	r.module = &image.Module{
		Name: "kubernetes", Pin: r.pin, Pins: fixtures.FS,
		Tags: []string{"providerless", "selinux", "notest", "grpcnotrace"},
	}
	// From the version that the programs report, kubeadm and kind choose what to do.
	minor := strings.Split(r.Version, ".")[1]
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		r.module.Stamp = append(r.module.Stamp, pkg+".gitVersion="+r.Version, pkg+".gitMajor=1", pkg+".gitMinor="+minor, pkg+".gitTreeState=clean")
	}
	return &r
}

// FeatureGates returns those of the wanted that this release has.
func (r *Release) FeatureGates(wanted map[string]bool) map[string]bool {
	gates := maps.Clone(wanted)
	for _, name := range r.removedGates {
		delete(gates, name)
	}
	return gates
}

// Program is one of the release's commands, placed in dir.
func (r *Release) Program(name, dir string) image.File {
	return r.module.Program("cmd/"+name, dir+name)
}

// Versions lists the pinned versions, the default first.
func Versions() []string {
	var versions []string
	for _, r := range releases {
		versions = append(versions, r.Version)
	}
	return versions
}

// Version returns the pinned version that a user means by "v1.32.5", "1.32" or nothing.
func Version(typed string) (string, error) {
	versions := Versions()
	wanted := "v" + strings.TrimPrefix(cmp.Or(typed, versions[0]), "v")
	for _, version := range versions {
		if wanted == version || wanted == version[:strings.LastIndex(version, ".")] {
			return version, nil
		}
	}
	return "", fmt.Errorf("there is no pin of Kubernetes %q; choose %s", typed, strings.Join(versions, " or "))
}

// Of returns a bed's release. It gives the default for a version that is not pinned, which is refused before a bed starts.
func Of(spec bed.Spec) *Release {
	version, _ := Version(spec.Kubernetes)
	return releases[max(0, slices.Index(Versions(), version))]
}
