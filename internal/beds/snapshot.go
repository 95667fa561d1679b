package beds

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/snapshot"
)

// Snapshot records the bed's state.
func (r *Running) Snapshot(ctx context.Context, request snapshot.Request) (*snapshot.State, error) {
	if err := r.Alive(ctx); err != nil { // which also waits for a node that reboots
		return nil, err
	}
	limit := timescale.Of(startLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the snapshot took more than %s", limit))
	defer cancel()
	return snapshot.Take(ctx, unrecorded{r, ctx}, request)
}

// unrecorded reaches the machines past the transcript. Its connections end with lifetime.
type unrecorded struct {
	*Running
	lifetime context.Context
}

func (u unrecorded) Read(ctx context.Context, machine, script, input string) ([]byte, error) {
	var stdout bytes.Buffer
	var stderr command.Capture
	process := u.set.Shell(machine, script)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(input), &stdout, &stderr
	code, err := u.lab.engine.Exec(ctx, process)
	if err == nil && code != 0 {
		err = fmt.Errorf("exit status %d: %s", code, command.Tail(stderr.String()))
	}
	return stdout.Bytes(), err
}

// relay joins its input and output to a TCP connection, until either side ends.
const relay = `exec 3<>%s; cat <&0 >&3 & cat <&3 & wait -n; kill $(jobs -p)`

// Dial goes through Docker, since the user's machine may have no route to a container, and none to its loopback.
func (u unrecorded) Dial(_ context.Context, machine, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	ours, theirs := net.Pipe()
	process := u.set.Shell(machine, fmt.Sprintf(relay, shellescape.Quote("/dev/tcp/"+host+"/"+port)))
	process.Stdin, process.Stdout, process.Stderr = theirs, theirs, io.Discard
	go func() {
		_, _ = u.lab.engine.Exec(u.lifetime, process) // the reader sees the connection end
		_ = theirs.Close()
	}()
	return ours, nil
}

func (u unrecorded) Aliases() *strings.Replacer {
	aliases := [][2]string{{u.set.Name, "bed"}}
	u.watch.locked(func() {
		for machine, address := range u.watch.addresses {
			network := strings.TrimRight(address.String(), "0123456789")
			aliases = append(aliases, [2]string{address.String(), "(" + machine + "'s address)"}, [2]string{network, "(the bed's network)."})
		}
	})
	slices.SortFunc(aliases, func(a, b [2]string) int { return cmp.Or(len(b[0])-len(a[0]), cmp.Compare(a[0], b[0])) })
	var pairs []string
	for _, alias := range aliases {
		pairs = append(pairs, alias[:]...)
	}
	return strings.NewReplacer(pairs...)
}
