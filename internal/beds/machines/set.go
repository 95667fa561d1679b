package machines

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// Console is the name of the machine from which the nodes are operated.
const Console = "console"

// Mirror is the name of the machine that serves downloads, in a bed that has one.
const Mirror = "mirror"

// Mark starts the command line of our processes in a bed, so that Docker's events tell them from a visitor's.
const Mark = "env KUBEREPRO=1"

// Set is the containers of one bed, and their network.
type Set struct {
	Engine *docker.Engine
	Run    *workspace.Run
	Kind   Kind
	Spec   bed.Spec
	Name   string
	Labels map[string]string
}

// Nodes names the nodes.
func (s *Set) Nodes() []string { return s.Spec.NodeNames() }

// All names every machine.
func (s *Set) All() []string {
	if s.Kind.Traits(s.Spec).Mirror {
		return append(s.Nodes(), Console, Mirror)
	}
	return append(s.Nodes(), Console)
}

// Container names a machine's container.
func (s *Set) Container(machine string) string {
	if i := slices.Index(s.Nodes(), machine); i >= 0 {
		return s.Kind.Container(s.Name, i+1)
	}
	return s.Name + "-" + machine
}

// KubeconfigPath is where a kubeconfig for use from the user's machine goes. It is never the user's own.
func (s *Set) KubeconfigPath() string { return filepath.Join(s.Run.Dir, s.Name+".kubeconfig") }

// Shell is the process that runs a script as root on a machine, under the commands in wrapper.
func (s *Set) Shell(machine, script string, wrapper ...string) docker.Process {
	process := docker.Shell(s.Container(machine), script)
	process.Args = slices.Concat(strings.Fields(Mark), wrapper, process.Args)
	return process
}

// Exec is for the harness's own work, which may hold keys, and so stays out of the transcript.
func (s *Set) Exec(ctx context.Context, machine, script, input string) (string, error) {
	process := s.Shell(machine, script)
	process.Stdin = strings.NewReader(input)
	return s.Engine.Output(ctx, process)
}

// CreateNetwork creates the network that the containers share.
func (s *Set) CreateNetwork(ctx context.Context) error {
	if _, err := s.Engine.NetworkCreate(context.WithoutCancel(ctx), s.Name, client.NetworkCreateOptions{
		Labels: s.Labels,
		// kind needs a default route and a published port, which an internal network lacks.
		Options: map[string]string{"com.docker.network.bridge.enable_ip_masquerade": "false"},
	}); err != nil {
		return fmt.Errorf("creating the network %s: %w", s.Name, err)
	}
	return nil
}
