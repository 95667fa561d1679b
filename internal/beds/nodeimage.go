package beds

import (
	"slices"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
)

var (
	coreDNS  = &image.Module{Name: "coredns", Pins: fixtures.FS}
	kindBase = &image.Module{Name: "kind", Pins: fixtures.FS}
)

// podRoot serves every pod of a new cluster, so a node holds it once.
var podRoot = &image.Image{
	Name:     "pod-root",
	From:     image.Debian,
	Packages: []string{"etcd-server", "catatonit", "busybox", "iptables", "nftables", "conntrack", "ipset", "iproute2"},
	Parts:    []string{"etcd-server"},
}

var nodePackages = &image.Image{
	Name:     "node-packages",
	From:     machinePackages,
	Packages: []string{"containerd", "runc", "containernetworking-plugins", "iptables", "conntrack", "ethtool", "jq"},
	Parts:    []string{"containerd", "runc"},
}

var nodeScript = hostImage.Script + fixtures.Text("images/node.sh")

// sandboxTag is that of the pause image in kind's containerd configuration.
const sandboxTag = "3.10"

func (r *release) nodeImage() *image.Image {
	return &image.Image{
		Name: "node",
		From: nodePackages,
		Files: []image.File{
			fenceScript,
			fixtures.File("images/confine", bin+"confine"),
			fixtures.File("images/boot-node", bin+"boot-node"),
			kindBase.File("images/base/files/etc", "/etc"),
			kindBase.File("images/base/files/kind", "/kind"),
			kindBase.File("images/base/files/usr/local/bin/entrypoint", bin+"entrypoint"),
			r.program("kubeadm", "/usr/bin/"), r.program("kubelet", "/usr/bin/"), r.program("kubectl", "/usr/bin/"),
			kube.CRICtl,
		},
		Script:     nodeScript + fixtures.Text("images/quick-boot.sh") + fixtures.Text("images/quick-node.sh"),
		Entrypoint: []string{"fence", "confine", "boot-node"},
		Pods:       r.pods(),
	}
}

func (r *release) pods() []image.Pod {
	const registry = "registry.k8s.io/"
	pods := []image.Pod{
		{Ref: registry + "etcd:" + r.etcdTag, Root: podRoot, Files: r.etcd},
		{
			Ref: registry + "coredns/coredns:" + r.coreDNSTag, Root: podRoot,
			Files: []image.File{coreDNS.Program(".", bin+"coredns")}, Entrypoint: []string{"coredns"},
		},
		{Ref: kube.ToolboxImage, Root: podRoot},
	}
	for _, tag := range slices.Compact([]string{sandboxTag, r.pauseTag}) {
		pods = append(pods, image.Pod{Ref: registry + "pause:" + tag, Root: podRoot, Entrypoint: []string{"catatonit", "-P"}})
	}
	for _, name := range []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"} {
		pods = append(pods, image.Pod{Ref: registry + name + ":" + r.version, Root: podRoot, Files: []image.File{r.program(name, bin)}})
	}
	return pods
}
