package cluster

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/kubernetes"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

var (
	criTools = &image.Module{Name: "cri-tools", Pins: fixtures.FS}
	kindBase = &image.Module{Name: "kind", Pins: fixtures.FS}
)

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
		Pods:       r.Pods(sandboxTag),
	}
}
