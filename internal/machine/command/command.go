// Package command runs programs on the user's machine.
package command

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// stopGrace is how long a cancelled program gets to undo its work, such as mmdebstrap's mounts.
const stopGrace = 10 * time.Second

// Command is a program with its arguments.
type Command struct {
	Args []string
	Dir  string
	Env  []string // added to the process's own
	// Unset names variables of the process that the program must not get.
	Unset []string
}

// Output runs a program and returns its standard output.
func Output(ctx context.Context, args ...string) (string, error) {
	return Command{Args: args}.Output(ctx)
}

// Output returns the standard output. An error holds the command and all that it printed.
func (c Command) Output(ctx context.Context) (string, error) {
	var stdout bytes.Buffer
	var printed Capture
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(c.Unset, name)
	})
	cmd.Dir, cmd.Env = c.Dir, slices.Concat(inherited, c.Env)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(&stdout, &printed), &printed
	// In a group of its own, it and its children stop when we say so and not on the terminal's Ctrl-C,
	// so an interrupt is never mistaken for the program's failure.
	cmd.SysProcAttr = processGroup()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, stopSignal()) }
	cmd.WaitDelay = stopGrace
	if err := cmd.Run(); err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return "", fmt.Errorf("`%s` failed: %w\n%s", redact.Secrets(shellescape.QuoteCommand(c.Args)), err, Tail(printed.String()))
	}
	return stdout.String(), nil
}

// stopSignal is SIGINT, unless we ignore that and so the program does too.
func stopSignal() syscall.Signal {
	if signal.Ignored(os.Interrupt) {
		return syscall.SIGTERM
	}
	return syscall.SIGINT
}
