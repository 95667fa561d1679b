package install

import (
	"embed"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

//go:embed mirror/main.go mirror/serve.go mirror/store.go
var mirrorSource embed.FS

var mirrorModule = &image.Module{Name: "go-containerregistry", Pins: fixtures.FS, Own: mirrorSource}

// The mirror serves what is in filesDir at http://mirror:5000, and notes in missingFile what it lacks.
const (
	filesDir    = "/srv/files"
	missingFile = filesDir + "/missing"
)

var nodeImage = &image.Image{
	Name: "bare-node",
	From: &image.Image{Name: "bare-node-packages", From: machines.HostPackages, Packages: []string{"runc", "jq"}, Parts: []string{"runc"}},
	Files: append([]image.File{
		fixtures.File("images/boot-bare-node", machines.Bin+"boot-bare-node"),
	}, machines.HostImage.Files...),
	Script:     machines.HostScript + fixtures.Text("images/bare-node.sh"),
	Entrypoint: []string{"fence", "confine", "boot-bare-node"},
}

var mirrorPackages = &image.Image{
	Name: "mirror-packages", From: image.Debian,
	Packages: []string{
		"iproute2", "nftables", "catatonit", "dnsmasq-base", "pigz", kubernetes.EtcdPackage, "etcd-client", "containernetworking-plugins", "runc",
	},
}

// Images gives the mirror a release's programs and pod images. The nodes have none of them.
func (Kind) Images(release *kubernetes.Release, console *image.Image) machines.Images {
	files := append(release.EtcdIn(machines.Bin),
		machines.Fence, mirrorModule.Program("mirror", machines.Bin+"mirror"), fixtures.File("images/runc", filesDir+"/programs/runc"))
	for _, name := range []string{"kubeadm", "kubelet", "kubectl"} {
		files = append(files, release.Program(name, filesDir+"/programs/"))
	}
	return machines.Images{Node: nodeImage, Console: console, Mirror: &image.Image{
		Name: "mirror", From: mirrorPackages, Files: files, Pods: release.Pods(),
		Preload:    "cat >/build/pods.tar; mirror add /build/pods.tar",
		Entrypoint: []string{"fence", "catatonit", "--", "mirror", "serve"},
	}}
}
