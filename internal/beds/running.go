package beds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// CommandLimit is the longest that one command on a console may take, unless the kind of bed has a limit of its own.
const CommandLimit = 10 * time.Minute

// Running is a bed that has been started.
type Running struct {
	lab        *Lab
	set        *machines.Set
	sources    source.Set
	transcript transcript
	watch      watch
	// tell is given what long commands say of their progress.
	tell func(string)
}

func (l *Lab) newRunning(name string, labels map[string]string, spec bed.Spec, sources source.Set) *Running {
	set := &machines.Set{Engine: l.engine, Run: l.run, Kind: kindOf(spec), Spec: spec, Name: name, Labels: labels}
	return &Running{lab: l, set: set, sources: sources, tell: func(string) {}}
}

// Nodes names the nodes.
func (r *Running) Nodes() []string { return r.set.Nodes() }

// Uses reports whether the user gave a source for a component.
func (r *Running) Uses(component string) bool {
	_, given := r.sources[component]
	return given
}

// Run runs a script on the console and records it.
func (r *Running) Run(ctx context.Context, script, input string) (console.Ran, error) {
	ran, err := r.run(ctx, machines.Console, "cd "+bed.WorkDir+"; "+script, input)
	r.transcript.record(script, input, ran, err)
	return ran, err
}

// RunOn runs a script on a node through Docker, and records it as it could be typed on the console.
func (r *Running) RunOn(ctx context.Context, node, script string) (console.Ran, error) {
	if !slices.Contains(r.Nodes(), node) {
		return console.Ran{}, fmt.Errorf("the bed has no node %q, only %s", node, strings.Join(r.Nodes(), ", "))
	}
	if err := r.Alive(ctx); err != nil { // which also waits for a node that reboots
		return console.Ran{}, err
	}
	// It starts where a login would.
	ran, err := r.run(ctx, node, "cd ~"+bed.User+" 2>/dev/null || cd /; "+script, "")
	r.transcript.record(console.On(node, script), "", ran, err)
	return ran, err
}

// login reads root's start-up files as a login does, since a cure may be a line in them. What they print is no script's output.
const login = `set +eu; for profile in /etc/profile ~/.bash_profile ~/.profile; do [ ! -e $profile ] || . $profile; done </dev/null &>/dev/null; set -eu; `

func (r *Running) run(ctx context.Context, machine, script, input string) (console.Ran, error) {
	limit := timescale.Of(cmp.Or(Traits(r.set.Spec).CommandLimit, CommandLimit))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it ran for more than %s", limit))
	defer cancel()
	var stdout, printed command.Capture
	// Docker cannot stop a process that we no longer wait for, so it is killed just after we give up.
	deadline, _ := ctx.Deadline()
	killAfter := fmt.Sprintf("%.0f", time.Until(deadline).Seconds()+2)
	process := r.set.Shell(machine, login+script, "timeout", "--signal", "KILL", killAfter)
	process.Env = append(process.Env, timescale.ForScripts())
	stderr := &progress{rest: &printed, tell: r.tell, period: progressPeriod}
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(input), io.MultiWriter(&stdout, &printed), stderr
	code, err := r.lab.engine.Exec(ctx, process)
	if stderr.end(); ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return console.Ran{Code: code, Stdout: stdout.String(), Printed: printed.String()}, err
}

// Mark writes a heading into the transcript.
func (r *Running) Mark(heading string) { r.transcript.mark(heading) }

// Now reads the bed's clock.
func (r *Running) Now(ctx context.Context) (time.Time, error) {
	out, err := r.set.Exec(ctx, machines.Console, "date --utc +%FT%T.%NZ", "")
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339Nano, strings.TrimSpace(out))
}

// Remove removes the bed, even when ctx is cancelled.
func (r *Running) Remove(ctx context.Context) error {
	// The watch may be waiting for a node's boot, which only the removal cuts short.
	defer r.watch.end()
	return errors.Join(r.transcript.close(), r.lab.engine.RemoveBed(ctx, r.set.Name))
}
