//go:build docker

package cluster

import (
	"slices"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// containerd has the tags of the preset kubespray, so that it is compiled once for both.
var containerd = &image.Module{Name: "containerd", Pins: fixtures.FS, Tags: []string{"no_btrfs", "no_devmapper", "no_zfs", "no_tracing"}}

// runStage runs the RUN instructions of one stage of kind's Dockerfile.
func runStage(stage string) string {
	return `sed -e :join -e '/\\$/ {N; s/\\\n//; b join}' /kind/Dockerfile | sed -n '/^FROM .* AS ` + stage + `$/,/^FROM/ s/^RUN //p' | grep . |
  while read -r instruction; do sh -c "$instruction" </dev/null; done
`
}

// stockBase is the first stage of kind's base image. kind compiles runc and the CNI plugins, so Debian's take their
// places, and the rest of those packages goes.
var stockBase = &image.Image{
	Name: "stock-node-base", From: image.Debian, Packages: []string{"runc", "containernetworking-plugins"},
	Files: []image.File{
		kindBase.File("images/base/Dockerfile", "/kind/Dockerfile"),
		kindBase.File("images/base/files/usr/local/bin", machines.Bin),
		kindBase.File("images/base/files/kind", "/kind"),
		kindBase.File("images/base/files/etc", "/etc"),
	},
	Script: `install -D -t /usr/local/sbin "$(command -v runc)"
install -D -t /opt/cni/bin /usr/lib/cni/{host-local,loopback,ptp,portmap}
dpkg --purge runc containernetworking-plugins
` + runStage("base"),
}

// StockNode stands in for kindest/node, which only a registry has. It is made by kind's own Dockerfile, and then as
// kind's builder would. So it has containerd 2, no login, no toolbox, packed pod images, and of the pause images only
// the one that containerd names.
func StockNode(spec bed.Spec) *image.Image {
	r := *kubernetes.Of(spec)
	r.PauseTag = sandboxTag
	files := []image.File{
		criTools.Program("cmd/crictl", machines.Bin+"crictl"),
		r.Program("kubeadm", "/usr/bin/"), r.Program("kubelet", "/usr/bin/"), r.Program("kubectl", "/usr/bin/"),
	}
	for _, name := range []string{"containerd", "containerd-shim-runc-v2", "ctr"} {
		files = append(files, containerd.Program("cmd/"+name, machines.Bin+name))
	}
	return &image.Image{
		Name: "stock-node", From: stockBase, Files: files,
		Script:     runStage("build") + "printf %s " + r.Version + " >/kind/version\necho \"the user's\" >/kind/stock",
		Pods:       slices.DeleteFunc(r.Pods(), func(pod image.Pod) bool { return pod.Ref == kubernetes.Toolbox.Ref }),
		Preload:    usersNode.Preload,
		Entrypoint: []string{"/usr/local/bin/entrypoint", "/sbin/init"},
	}
}
