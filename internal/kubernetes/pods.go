package kubernetes

import (
	"slices"

	"github.com/kuberepro/kuberepro/harness/image"
)

// toolboxImage is for the pods that scenarios start.
const toolboxImage = "localhost/toolbox:1"

// podRoot serves every pod of a new cluster, so a node holds it once.
var podRoot = &image.Image{
	Name:     "pod-root",
	From:     image.Debian,
	Packages: []string{EtcdPackage, "etcd-client", "catatonit", "busybox", "iptables", "nftables", "conntrack", "ipset", "iproute2"},
	Parts:    []string{EtcdPackage},
}

// EtcdPackage is Debian's etcd.
const EtcdPackage = "etcd-server"

// Toolbox is Debian with busybox and the network's tools.
var Toolbox = image.Pod{Ref: toolboxImage, Root: podRoot}

// pause ends well when it is asked for its version, which is how `kubeadm upgrade` tests that pods run.
var pause = []string{"sh", "-c", `[ "$1" != -v ] || exec catatonit -V; exec catatonit -P`, "pause"}

// Pods are the images that this release's kubeadm asks for, and the toolbox. The pause image also gets the other tags.
func (r *Release) Pods(otherPauseTags ...string) []image.Pod {
	const registry, bin = "registry.k8s.io/", "/usr/local/bin/"
	pods := []image.Pod{
		{Ref: registry + "etcd:" + r.EtcdTag, Root: podRoot, Files: r.EtcdIn(bin)},
		{
			Ref: registry + "coredns/coredns:" + r.CoreDNSTag, Root: podRoot,
			Files: []image.File{r.CoreDNS.Program(".", bin+"coredns")}, Entrypoint: []string{"coredns"},
		},
		Toolbox,
	}
	for _, tag := range slices.Compact(append(otherPauseTags, r.PauseTag)) {
		pods = append(pods, image.Pod{Ref: registry + "pause:" + tag, Root: podRoot, Entrypoint: pause})
	}
	for _, name := range []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"} {
		pods = append(pods, image.Pod{Ref: registry + name + ":" + r.Version, Root: podRoot, Files: []image.File{r.Program(name, bin)}})
	}
	return pods
}
