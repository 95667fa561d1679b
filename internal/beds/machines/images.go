package machines

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

// Bin is where a machine's programs go.
const Bin = "/usr/local/bin/"

// Fence is the script that keeps a machine's traffic inside its bed.
var Fence = fixtures.File("images/fence", Bin+"fence")

// HostPackages is apart from HostImage so that a change to a script installs nothing again.
var HostPackages = &image.Image{
	Name: "host-packages",
	From: image.Debian,
	Packages: []string{"systemd", "systemd-sysv", "dbus", "polkitd", "openssh-server", "sudo", "python3",
		"iproute2", "nftables", "procps", "mount", "hostname"},
	Parts: []string{"systemd", "polkitd", "openssh-server", "sudo"},
}

// HostScript lets an operator log in to a machine.
var HostScript = fixtures.Text("images/host.sh")

// HostImage is a Debian machine that an operator can log in to.
var HostImage = &image.Image{
	Name: "host",
	From: HostPackages,
	Files: []image.File{
		Fence,
		fixtures.File("images/confine", Bin+"confine"),
		fixtures.File("images/boot-host", Bin+"boot-host"),
	},
	Script:     HostScript + fixtures.Text("images/quick-boot.sh"),
	Entrypoint: []string{"fence", "confine", "boot-host"},
}

// ConsoleImage is the plain console, on a release of Debian.
func ConsoleImage(debian *image.Image) *image.Image {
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
			Fence,
			fixtures.File("images/console/on", Bin+"on"),
			fixtures.File("images/console/vars", Bin+"vars"),
			fixtures.File("images/console/ssh_config", "/etc/ssh/ssh_config"),
			fixtures.File("images/console/ansible.cfg", "/etc/ansible/ansible.cfg"),
		},
		Script:     "mkdir " + bed.WorkDir,
		Entrypoint: []string{"fence", "catatonit", "-P"},
	}
}
