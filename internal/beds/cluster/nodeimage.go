package cluster

import (
	"slices"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/kubernetes"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

var (
	coreDNS  = &image.Module{Name: "coredns", Pins: fixtures.FS}
	criTools = &image.Module{Name: "cri-tools", Pins: fixtures.FS}
	kindBase = &image.Module{Name: "kind", Pins: fixtures.FS}
)

// toolboxImage is for the pods that scenarios start.
const toolboxImage = "localhost/toolbox:1"

// podRoot serves every pod of a new cluster, so a node holds it once.
var podRoot = &image.Image{
	Name:     "pod-root",
	From:     image.Debian,
	Packages: []string{"etcd-server", "catatonit", "busybox", "iptables", "nftables", "conntrack", "ipset", "iproute2"},
	Parts:    []string{"etcd-server"},
}

var nodePackages = &image.Image{
	Name:     "node-packages",
	From:     machines.HostPackages,
	Packages: []string{"containerd", "runc", "containernetworking-plugins", "iptables", "conntrack", "ethtool", "jq"},
	Parts:    []string{"containerd", "runc"},
}

var nodeScript = machines.HostImage.Script + fixtures.Text("images/node.sh")

// sandboxTag is that of the pause image in kind's containerd configuration.
const sandboxTag = "3.10"

func nodeImage(r *kubernetes.Release) *image.Image {
	return &image.Image{
		Name: "node",
		From: nodePackages,
		Files: []image.File{
			machines.Fence,
			fixtures.File("images/confine", machines.Bin+"confine"),
			fixtures.File("images/boot-node", machines.Bin+"boot-node"),
			kindBase.File("images/base/files/etc", "/etc"),
			kindBase.File("images/base/files/kind", "/kind"),
			kindBase.File("images/base/files/usr/local/bin/entrypoint", machines.Bin+"entrypoint"),
			r.Program("kubeadm", "/usr/bin/"), r.Program("kubelet", "/usr/bin/"), r.Program("kubectl", "/usr/bin/"),
			criTools.Program("cmd/crictl", machines.Bin+"crictl"),
		},
		Script:     nodeScript + fixtures.Text("images/quick-boot.sh") + fixtures.Text("images/quick-node.sh"),
		Entrypoint: []string{"fence", "confine", "boot-node"},
		Pods:       pods(r),
	}
}

func pods(r *kubernetes.Release) []image.Pod {
	const registry = "registry.k8s.io/"
	pods := []image.Pod{
		{Ref: registry + "etcd:" + r.EtcdTag, Root: podRoot, Files: r.Etcd},
		{
			Ref: registry + "coredns/coredns:" + r.CoreDNSTag, Root: podRoot,
			Files: []image.File{coreDNS.Program(".", machines.Bin+"coredns")}, Entrypoint: []string{"coredns"},
		},
		{Ref: toolboxImage, Root: podRoot},
	}
	for _, tag := range slices.Compact([]string{sandboxTag, r.PauseTag}) {
		pods = append(pods, image.Pod{Ref: registry + "pause:" + tag, Root: podRoot, Entrypoint: []string{"catatonit", "-P"}})
	}
	for _, name := range []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"} {
		pods = append(pods, image.Pod{Ref: registry + name + ":" + r.Version, Root: podRoot, Files: []image.File{r.Program(name, machines.Bin)}})
	}
	return pods
}
