package bed

import (
	"context"
	"fmt"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// Bed is a running bed, seen from its console.
type Bed struct{ console console.Console }

// At is for the harness, which alone has consoles.
func At(c console.Console) *Bed { return &Bed{c} }

// ExitError is a command that ran to its end and exited with a code other than 0.
type ExitError struct {
	Command string
	Code    int
	Output  string // standard output and standard error
	// Reason, if a step sets it, says in one line what failed and why, such as a playbook's task and its message.
	Reason string
}

func (e *ExitError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("`%s` exited %d\n%s", e.Command, e.Code, command.Tail(e.Output)))
}

// Run runs a bash script on the console, stopping at its first failure, and returns its standard output.
// The error is an *ExitError if the script failed, and something else if it could not run or finish.
func (b *Bed) Run(ctx context.Context, script string) (string, error) {
	return b.run(ctx, script, "")
}

// Write writes a file on the console.
func (b *Bed) Write(ctx context.Context, path, content string) error {
	_, err := b.run(ctx, "cat >"+shellescape.Quote(path), content)
	return err
}

func (b *Bed) run(ctx context.Context, script, input string) (string, error) {
	ran, err := b.console.Run(ctx, script, input)
	return outcome(script, ran, err)
}

func outcome(script string, ran console.Ran, err error) (string, error) {
	switch {
	case err != nil:
		return "", fmt.Errorf("`%s` did not finish: %w\n%s", script, err, command.Tail(ran.Printed))
	case ran.Code != 0:
		return "", &ExitError{Command: script, Code: ran.Code, Output: ran.Printed}
	}
	return ran.Stdout, nil
}

// Sudo is Run, as root on a node, over SSH from the console.
func (b *Bed) Sudo(ctx context.Context, node, script string) (string, error) {
	return b.Run(ctx, console.On(node, script))
}

// Root is Sudo by a way of the harness's own, which works where a trigger has broken SSH or sudo.
func (b *Bed) Root(ctx context.Context, node, script string) (string, error) {
	ran, err := b.console.RunOn(ctx, node, script)
	return outcome(console.On(node, script), ran, err)
}

// Set gives a scenario variable a value, written as YAML.
func (b *Bed) Set(ctx context.Context, name, value string) error {
	_, err := b.Run(ctx, "vars set "+shellescape.QuoteCommand([]string{name, value}))
	return err
}

// Get returns a scenario variable as text, which is empty if it is not set.
func (b *Bed) Get(ctx context.Context, name string) (string, error) {
	value, err := b.Run(ctx, "vars get "+shellescape.Quote(name))
	return strings.TrimSpace(value), err
}

// Now reads the bed's clock, which differs from ours where Docker runs in a virtual machine.
func (b *Bed) Now(ctx context.Context) (time.Time, error) { return b.console.Now(ctx) }

// Nodes returns the names by which the console reaches the nodes: node1, node2 and so on.
func (b *Bed) Nodes() []string { return b.console.Nodes() }

// Uses reports whether the user gave their own source for a component.
func (b *Bed) Uses(component string) bool { return b.console.Uses(component) }
