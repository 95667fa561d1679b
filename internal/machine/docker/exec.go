package docker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/moby/moby/api/pkg/stdcopy"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// Process is a command to run in a container.
type Process struct {
	Container      string
	Args, Env      []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Exec returns the process's exit code. An error means that it did not run to its end, which the docker
// command's own exit code cannot tell apart.
func (e *Engine) Exec(ctx context.Context, p Process) (int, error) {
	created, err := e.ExecCreate(ctx, p.Container, client.ExecCreateOptions{
		Cmd: p.Args, Env: p.Env, AttachStdin: p.Stdin != nil, AttachStdout: true, AttachStderr: true,
	})
	if err != nil {
		return 0, err
	}
	stream, err := e.ExecAttach(ctx, created.ID, client.ExecAttachOptions{})
	if err != nil {
		return 0, err
	}
	defer stream.Close()
	defer context.AfterFunc(ctx, stream.Close)()
	if p.Stdin != nil {
		go func() {
			// Input that ends early makes the process fail, and that is what gets reported.
			_, _ = io.Copy(stream.Conn, p.Stdin)
			_ = stream.CloseWrite()
		}()
	}
	if _, err := stdcopy.StdCopy(p.Stdout, p.Stderr, stream.Reader); err != nil {
		return 0, cmp.Or(context.Cause(ctx), err)
	}
	for {
		state, err := e.ExecInspect(ctx, created.ID, client.ExecInspectOptions{})
		if err != nil || !state.Running {
			return state.ExitCode, err
		}
		time.Sleep(10 * time.Millisecond) // the stream can close just before the exit is recorded
	}
}

// Output runs a process that must succeed, and returns its standard output.
func (e *Engine) Output(ctx context.Context, p Process) (string, error) {
	var stdout, printed command.Capture
	p.Stdout, p.Stderr = io.MultiWriter(&stdout, &printed), &printed
	code, err := e.Exec(ctx, p)
	if err == nil && code != 0 {
		err = fmt.Errorf("exit status %d", code)
	}
	if err != nil {
		return "", fmt.Errorf("`%s` failed in %s: %w\n%s",
			shellescape.QuoteCommand(p.Args), p.Container, err, command.Tail(printed.String()))
	}
	return stdout.String(), nil
}

// Shell is the process that runs script as root in a container, and stops at the first failure.
func Shell(container, script string) Process {
	return Process{Container: container, Args: []string{"bash", "-euo", "pipefail", "-c", script}}
}

// Feed runs a process with what write produces as its input.
func (e *Engine) Feed(ctx context.Context, p Process, write func(io.Writer) error) error {
	reader, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		written <- write(writer)
		_ = writer.Close()
	}()
	p.Stdin = reader
	_, err := e.Output(ctx, p)
	_ = reader.Close()
	// A producer that failed by itself is the cause. One that was cut off only follows the process.
	if writeErr := <-written; writeErr != nil && !errors.Is(writeErr, io.ErrClosedPipe) {
		return writeErr
	}
	return err
}
