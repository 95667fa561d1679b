package beds

import (
	"cmp"
	"slices"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

const bin = "/usr/local/bin/"

var fenceScript = fixtures.File("images/fence", bin+"fence")

// machinePackages is apart from hostImage so that a change to a script installs nothing again.
var machinePackages = &image.Image{
	Name: "host-packages",
	From: image.Debian,
	Packages: []string{"systemd", "systemd-sysv", "dbus", "polkitd", "openssh-server", "sudo", "python3",
		"iproute2", "nftables", "procps", "mount", "hostname"},
	Parts: []string{"systemd", "polkitd", "openssh-server", "sudo"},
}

var hostImage = &image.Image{
	Name: "host",
	From: machinePackages,
	Files: []image.File{
		fenceScript,
		fixtures.File("images/confine", bin+"confine"),
		fixtures.File("images/boot-host", bin+"boot-host"),
	},
	Script:     fixtures.Text("images/host.sh"),
	Entrypoint: []string{"fence", "confine", "boot-host"},
}

func consoleImage(debian *image.Image) *image.Image {
	packages := &image.Image{
		Name:     "console-packages",
		From:     debian,
		Packages: []string{"ansible-core", "python3-yaml", "openssh-client", "iproute2", "nftables", "catatonit", "jq"},
		Parts:    []string{"ansible-core"},
	}
	return &image.Image{
		Name: "console",
		From: packages,
		Files: []image.File{
			fenceScript,
			fixtures.File("images/console/on", bin+"on"),
			fixtures.File("images/console/vars", bin+"vars"),
			fixtures.File("images/console/ssh_config", "/etc/ssh/ssh_config"),
			fixtures.File("images/console/ansible.cfg", "/etc/ansible/ansible.cfg"),
		},
		Script:     "mkdir " + bed.WorkDir,
		Entrypoint: []string{"fence", "catatonit", "-P"},
	}
}

// Images returns the images of a bed's nodes and console.
func Images(spec bed.Spec) (node, console *image.Image) {
	node, console = hostImage, consoleImage(cmp.Or(spec.Console.From, image.Debian))
	if r := releaseOf(spec.Kubernetes); spec.Kind != bed.Hosts {
		if node = r.node; spec.Kind == bed.API {
			node = r.api
		}
		console = &image.Image{Name: "cluster-console", From: console, Files: []image.File{r.program("kubectl", bin)}}
	}
	return extend(node, spec.Node), extend(console, spec.Console)
}

func extend(base *image.Image, additions image.Image) *image.Image {
	if len(additions.Packages)+len(additions.Files)+len(additions.Pods)+len(additions.Script) == 0 {
		return base
	}
	additions.Name, additions.From = base.Name+"-extended", base
	if len(additions.Packages) > 0 && len(additions.Files)+len(additions.Pods) > 0 {
		// A user's tree changes the files often, and should not cost an install each time.
		additions.From = &image.Image{Name: additions.Name, From: base, Packages: slices.Clone(additions.Packages)}
		additions.Packages = nil
	}
	return &additions
}
