// Package prereq finds what the user's machine must have, and installs it where that is safe.
package prereq

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// MissingError names something that this machine lacks. It makes a scenario skipped.
type MissingError struct{ What, Remedy string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("this machine lacks %s; %s", e.What, e.Remedy)
}

// Docker checks for the docker command, which kind calls.
func Docker() error {
	if _, err := exec.LookPath("docker"); err != nil {
		return &MissingError{"the docker command", "install Docker (on Debian: sudo apt-get install docker.io)"}
	}
	return nil
}

var bootstrapPackages = []string{"mmdebstrap", "debian-archive-keyring"}

// Bootstrap checks for what makes a Debian base image when no registry answers.
func Bootstrap() error {
	_, programErr := exec.LookPath("mmdebstrap")
	_, keyringErr := os.Stat("/usr/share/keyrings/debian-archive-keyring.gpg")
	if programErr == nil && keyringErr == nil {
		return nil
	}
	return &MissingError{
		"mmdebstrap, which makes the Debian base image when no registry answers",
		"run: sudo apt-get install " + strings.Join(bootstrapPackages, " "),
	}
}

const noInstallVariable = "KUBEREPRO_NO_INSTALL"

// CanInstall reports whether packages may be installed: as root, on Debian or a derivative, unless the user forbids it.
func CanInstall() bool {
	_, err := os.Stat("/etc/debian_version")
	return err == nil && os.Geteuid() == 0 && os.Getenv(noInstallVariable) == ""
}

var installing sync.Mutex

// InstallBootstrap installs what Bootstrap finds missing, where CanInstall allows it.
func InstallBootstrap(ctx context.Context, note func(string)) error {
	installing.Lock()
	defer installing.Unlock()
	if err := Bootstrap(); err == nil || !CanInstall() {
		return err
	}
	note("installing " + strings.Join(bootstrapPackages, " and ") + " on this machine with apt-get; " + noInstallVariable + "=1 forbids that")
	// One broken third-party source fails the update; the install says whether that matters.
	_, _ = command.Output(ctx, "apt-get", "update", "-qq")
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	install := command.Command{
		Args: append([]string{"apt-get", "install", "-y", "-qq", "-o", "DPkg::Lock::Timeout=300"}, bootstrapPackages...),
		Env:  []string{"DEBIAN_FRONTEND=noninteractive"},
	}
	// An interrupted dpkg would leave the user's machine in need of repair.
	_, err := install.Output(context.WithoutCancel(ctx))
	return err
}
