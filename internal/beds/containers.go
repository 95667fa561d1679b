package beds

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"maps"
	"net/netip"
	"os"
	"sync"

	"github.com/moby/moby/api/types/container"
	"github.com/testcontainers/testcontainers-go"
	tclog "github.com/testcontainers/testcontainers-go/log"
	"golang.org/x/sync/errgroup"
)

// seccompProfile allows what systemd and containerd need, which Docker's default does not. It still refuses
// the calls that would change the machine's swap or kernel, some of which SYS_ADMIN permits.
//
//go:embed seccomp.json
var seccompProfile string

// noResolver makes Docker's DNS answer for the bed's own names only.
var noResolver = netip.MustParseAddr("127.0.0.1")

func (b *blueprint) startHosts(ctx context.Context, r *Running, labels map[string]string) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, node := range r.Nodes() {
		group.Go(func() error {
			return r.startContainer(ctx, node, b.nodeTag, labels, func(host *container.HostConfig) {
				host.CapAdd = append(host.CapAdd, "SYS_ADMIN") // systemd mounts
				host.SecurityOpt = []string{"apparmor=unconfined", "seccomp=" + seccompProfile}
				host.CgroupnsMode = container.CgroupnsModePrivate
				host.Tmpfs = map[string]string{"/run": "", "/tmp": "exec"}
			})
		})
	}
	return group.Wait()
}

func (r *Running) startContainer(ctx context.Context, machine, tag string, labels map[string]string, adjust func(*container.HostConfig)) error {
	if err := setUpTestcontainers(); err != nil {
		return err
	}
	// The daemon finishes a request that is cancelled, so the container would appear after the clean-up.
	_, err := testcontainers.GenericContainer(context.WithoutCancel(ctx), testcontainers.GenericContainerRequest{
		Started: true,
		ContainerRequest: testcontainers.ContainerRequest{
			Name: r.container(machine), Image: tag, Labels: maps.Clone(labels),
			Networks: []string{r.name}, NetworkAliases: map[string][]string{r.name: {machine}},
			ConfigModifier: func(config *container.Config) {
				config.Hostname = machine
				config.Tty = true // systemd writes its start-up errors only to a terminal
			},
			HostConfigModifier: func(host *container.HostConfig) {
				host.NetworkMode, host.DNS = container.NetworkMode(r.name), []netip.Addr{noResolver}
				host.CapAdd = []string{"NET_ADMIN"} // for the fence
				adjust(host)
			},
		},
	})
	if err != nil {
		return fmt.Errorf("starting %s: %w", r.container(machine), err)
	}
	return context.Cause(ctx)
}

var setUpTestcontainers = sync.OnceValue(func() error {
	tclog.SetDefault(log.New(io.Discard, "", 0))
	// Ryuk, its own reaper, is an image from a registry. A sweep does that job.
	return os.Setenv("TESTCONTAINERS_RYUK_DISABLED", "true")
})
