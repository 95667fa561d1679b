package machines

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"maps"
	"net/netip"
	"sync"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
	tclog "github.com/testcontainers/testcontainers-go/log"

	"github.com/kuberepro/kuberepro/internal/machine/environ"
)

// SeccompProfile allows what systemd and containerd need, which Docker's default does not. It still refuses
// the calls that would change the machine's swap or kernel, some of which SYS_ADMIN permits.
//
//go:embed seccomp.json
var SeccompProfile string

// noResolver makes Docker's DNS answer for the bed's own names only.
var noResolver = netip.MustParseAddr("127.0.0.1")

var silenceTestcontainers = sync.OnceFunc(func() { tclog.SetDefault(log.New(io.Discard, "", 0)) })

// StartContainer starts a machine on the set's network.
func (s *Set) StartContainer(ctx context.Context, machine, tag string, adjust func(*container.HostConfig)) error {
	silenceTestcontainers()
	// Ryuk, its own reaper, is an image from a registry. A sweep does that job.
	defer environ.Lend("TESTCONTAINERS_RYUK_DISABLED", "true")()
	defer environ.Lend(client.EnvOverrideHost, s.Engine.DaemonHost())()
	request := testcontainers.ContainerRequest{
		Name: s.Container(machine), Image: tag, Labels: maps.Clone(s.Labels),
		Networks: []string{s.Name}, NetworkAliases: map[string][]string{s.Name: {machine}},
		ConfigModifier: func(config *container.Config) {
			config.Image, config.Hostname = tag, machine
			config.Tty = true // systemd writes its start-up messages only to a terminal
		},
		HostConfigModifier: func(host *container.HostConfig) {
			host.NetworkMode, host.DNS = container.NetworkMode(s.Name), []netip.Addr{noResolver}
			host.CapAdd = []string{"NET_ADMIN"} // for the fence
			adjust(host)
		},
	}
	provider, err := testcontainers.NewDockerProvider()
	if err == nil {
		provider.SetClient(ourEngine{s.Engine.Client, tag})
		// The daemon finishes a request that is cancelled, so the container would appear after the clean-up.
		_, err = provider.RunContainer(context.WithoutCancel(ctx), request)
	}
	if err != nil {
		return fmt.Errorf("starting %s: %w", s.Container(machine), err)
	}
	return context.Cause(ctx)
}

// ourEngine overrides two settings that users have for their own tests. tc.host would put a machine on another engine
// than its network, and a hub prefix would have our local image pulled.
type ourEngine struct {
	client.APIClient
	image string
}

func (e ourEngine) ImageInspect(ctx context.Context, _ string, options ...client.ImageInspectOption) (client.ImageInspectResult, error) {
	return e.APIClient.ImageInspect(ctx, e.image, options...)
}
