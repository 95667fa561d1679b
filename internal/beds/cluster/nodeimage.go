package cluster

import (
	"slices"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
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

// What a bed needs of any kind node.
var (
	bootFiles = []image.File{
		machines.Fence, fixtures.File("images/confine", machines.Bin+"confine"), fixtures.File("images/boot-node", machines.Bin+"boot-node"),
	}
	bedScript = machines.HostScript + fixtures.Text("images/bed-node.sh")
	boot      = []string{"fence", "confine", "boot-node"}
)

// sandboxTag is that of the pause image in kind's containerd configuration.
const sandboxTag = "3.10"

// kindFiles are what kind's own builder puts in a node image.
func kindFiles(r *kubernetes.Release) []image.File {
	return []image.File{
		kindBase.File("images/base/files/etc", "/etc"),
		kindBase.File("images/base/files/kind", "/kind"),
		kindBase.File("images/base/files/usr/local/bin/entrypoint", machines.Bin+"entrypoint"),
		r.Program("kubeadm", "/usr/bin/"), r.Program("kubelet", "/usr/bin/"), r.Program("kubectl", "/usr/bin/"),
		criTools.Program("cmd/crictl", machines.Bin+"crictl"),
	}
}

func nodeImage(r *kubernetes.Release) *image.Image {
	if r.UsersNode {
		return usersNode
	}
	return &image.Image{
		Name: "node", From: nodePackages, Files: slices.Concat(bootFiles, kindFiles(r)), Pods: r.Pods(sandboxTag), Entrypoint: boot,
		Script: fixtures.Text("images/node.sh") + bedScript + fixtures.Text("images/quick-boot.sh") + fixtures.Text("images/quick-node.sh"),
	}
}

// usersNode is the user's kind node, with a login and the toolbox. Its own pod images stay packed, since their
// layers may record deleted files in a way that a node image cannot hold once they are unpacked.
var usersNode = &image.Image{
	Name: "users-node",
	From: &image.Image{
		Name: "users-node-packages", From: &image.Image{Component: kubernetes.NodeComponent},
		Packages: []string{"systemd-sysv", "dbus", "openssh-server", "sudo", "python3", "iproute2", "nftables", "hostname"},
	},
	Files: bootFiles, Script: bedScript, Entrypoint: boot,
	Pods: []image.Pod{kubernetes.Toolbox}, Preload: fixtures.Text("images/import-packed.sh"),
}
