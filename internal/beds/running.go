package beds

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// CommandLimit is the longest that one command on a console may take.
const CommandLimit = 10 * time.Minute

// Running is a bed's containers.
type Running struct {
	lab        *Lab
	name       string
	spec       bed.Spec
	sources    source.Set
	transcript transcript
}

// Bed returns the bed as scenarios see it.
func (r *Running) Bed() *bed.Bed { return bed.At(r) }

// Nodes names the nodes.
func (r *Running) Nodes() []string {
	var nodes []string
	for i := range r.spec.Nodes {
		nodes = append(nodes, fmt.Sprint("node", i+1))
	}
	return nodes
}

// Uses reports whether the user gave a source for a component.
func (r *Running) Uses(component string) bool {
	_, given := r.sources[component]
	return given
}

// container names a machine's container. kind chooses the names of a cluster's.
func (r *Running) container(machine string) string {
	var number int
	if _, err := fmt.Sscanf(machine, "node%d", &number); err != nil || r.spec.Kind != bed.Cluster {
		return r.name + "-" + machine
	}
	switch number {
	case 1:
		return r.name + "-control-plane"
	case 2:
		return r.name + "-worker"
	}
	return fmt.Sprint(r.name, "-worker", number-1)
}

func (r *Running) machines() []string { return append(r.Nodes(), consoleMachine) }

// exec is for the harness's own work, which may hold keys, and so stays out of the transcript.
func (r *Running) exec(ctx context.Context, machine, script, input string) (string, error) {
	process := docker.Shell(r.container(machine), script)
	process.Stdin = strings.NewReader(input)
	return r.lab.engine.Output(ctx, process)
}

// Run runs a script on the console and records it.
func (r *Running) Run(ctx context.Context, script, input string) (console.Ran, error) {
	limit := timescale.Of(CommandLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it ran for more than %s", limit))
	defer cancel()
	var stdout, printed command.Capture
	process := docker.Shell(r.container(consoleMachine), script)
	// Docker cannot stop a process that we no longer wait for, so it is killed just after we give up.
	deadline, _ := ctx.Deadline()
	killAfter := fmt.Sprintf("%.0f", time.Until(deadline).Seconds()+2)
	process.Args = append([]string{"env", "--chdir", bed.WorkDir, "timeout", "--signal", "KILL", killAfter}, process.Args...)
	process.Env = append(process.Env, fmt.Sprintf("TIME_SCALE=%.0f", math.Ceil(timescale.Of(time.Second).Seconds())))
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(input), io.MultiWriter(&stdout, &printed), &printed
	code, err := r.lab.engine.Exec(ctx, process)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	ran := console.Ran{Code: code, Stdout: stdout.String(), Printed: printed.String()}
	r.transcript.record(script, input, ran, err)
	return ran, err
}

// Mark writes a heading into the transcript.
func (r *Running) Mark(heading string) { r.transcript.mark(heading) }

// Now reads the bed's clock.
func (r *Running) Now(ctx context.Context) (time.Time, error) {
	out, err := r.exec(ctx, consoleMachine, "date --utc +%FT%T.%NZ", "")
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339Nano, strings.TrimSpace(out))
}

// Alive returns an error if any machine has stopped.
func (r *Running) Alive(ctx context.Context) error {
	for _, machine := range r.machines() {
		found, err := r.lab.engine.ContainerInspect(ctx, r.container(machine), client.ContainerInspectOptions{})
		if err != nil {
			return fmt.Errorf("the bed is gone or out of reach: %w", err)
		}
		if state := found.Container.State; !state.Running || state.Paused {
			return fmt.Errorf("the bed died: %s is %s (exit code %d)", machine, state.Status, state.ExitCode)
		}
	}
	return nil
}

// Remove removes the bed, even when ctx is cancelled.
func (r *Running) Remove(ctx context.Context) error {
	return errors.Join(r.transcript.close(), r.lab.engine.RemoveBed(ctx, r.name))
}
