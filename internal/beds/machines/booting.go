package machines

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// kind waits for the same. Its entrypoint prints the second.
var safeToEnter = regexp.MustCompile(`Reached target .*Multi-User System|detected cgroup v1`)

// AwaitBoot reads a node's log until a command may run there. On cgroup v2, an earlier one would land in the node's root
// cgroup, and keep systemd from handing that cgroup's controllers on.
func (s *Set) AwaitBoot(ctx context.Context, node string) error {
	startedAt, err := s.awaitStart(ctx, node)
	if err != nil {
		return err
	}
	log, err := s.Engine.ContainerLogs(ctx, s.Container(node), client.ContainerLogsOptions{
		ShowStdout: true, ShowStderr: true, Follow: true, Since: startedAt,
	})
	if err != nil {
		return fmt.Errorf("reading the log of %s's boot: %w", node, err)
	}
	defer func() { _ = log.Close() }()
	var printed command.Capture
	for lines := bufio.NewScanner(log); lines.Scan(); { // a node has a terminal, so its log is plain text
		if safeToEnter.Match(lines.Bytes()) {
			return nil
		}
		_, _ = fmt.Fprintln(&printed, lines.Text())
	}
	reason := context.Cause(ctx)
	if reason == nil {
		reason = errors.New("it stopped; `kuberepro doctor` checks this machine")
	}
	return fmt.Errorf("%s did not finish its boot: %w\n%s", node, reason, command.Tail(plain.Text(printed.String())))
}

// awaitStart waits until a node's container exists and has been started, and returns when that was.
func (s *Set) awaitStart(ctx context.Context, node string) (string, error) {
	for {
		found, err := s.Engine.ContainerInspect(ctx, s.Container(node), client.ContainerInspectOptions{})
		if err != nil && !errdefs.IsNotFound(err) {
			return "", err
		}
		if err == nil && found.Container.State.Status != container.StateCreated {
			return found.Container.State.StartedAt, nil
		}
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-time.After(100 * time.Millisecond):
		}
	}
}
