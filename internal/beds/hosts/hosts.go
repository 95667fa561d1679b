// Package hosts is the bed of Debian machines with systemd.
package hosts

import (
	"context"
	"fmt"

	"github.com/moby/moby/api/types/container"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// Kind starts hosts through testcontainers.
type Kind struct{}

// Images are the plain ones.
func (Kind) Images(_ *kubernetes.Release, console *image.Image) machines.Images {
	return machines.Images{Node: machines.HostImage, Console: console}
}

// Traits are none: hosts have no Kubernetes, and mostly wait.
func (Kind) Traits(bed.Spec) machines.Traits { return machines.Traits{} }

// Container names a node's container.
func (Kind) Container(bedName string, node int) string { return fmt.Sprint(bedName, "-node", node) }

// Start starts the hosts and the console together.
func (Kind) Start(ctx context.Context, set *machines.Set, tags machines.Tags, connect func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, node := range set.Nodes() {
		group.Go(func() error { return set.StartContainer(ctx, node, tags.Node, AllowSystemd) })
	}
	group.Go(func() error { return connect(ctx) })
	return group.Wait()
}

// AllowSystemd gives a container what systemd needs.
func AllowSystemd(host *container.HostConfig) {
	// systemd mounts. In a PID namespace, a reboot ends only the container, and its exit code says how.
	host.CapAdd = append(host.CapAdd, "SYS_ADMIN", "SYS_BOOT")
	host.SecurityOpt = []string{"apparmor=unconfined", "label=disable", "seccomp=" + machines.SeccompProfile}
	host.CgroupnsMode = container.CgroupnsModePrivate
	host.Tmpfs = map[string]string{"/run": "", "/tmp": "exec"}
}

// Rebooted has nothing to restore.
func (Kind) Rebooted(context.Context, *machines.Set, string) error { return nil }
