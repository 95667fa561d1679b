// Package snapshot records the state of a bed, and compares two records: for what changed, and for the standing rules.
package snapshot

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"golang.org/x/sync/errgroup"
)

// The places that are no node.
const (
	Console = "console"
	Cluster = "cluster"
)

// Bed is the way to a bed's machines. Nothing that passes here is recorded, since it holds keys.
type Bed interface {
	Nodes() []string
	// Read runs a script as root on a node or the console, and returns all of its standard output.
	Read(ctx context.Context, machine, script, input string) ([]byte, error)
	// Dial connects to a TCP address as a machine sees it.
	Dial(ctx context.Context, machine, address string) (net.Conn, error)
	// Aliases gives a lasting name for each name and address that differs from bed to bed.
	Aliases() *strings.Replacer
}

// Key names an item alike in every bed.
type Key struct{ Where, What string }

// Item is one thing in a bed, such as a file, a unit or an object.
type Item struct {
	// Traits are shown where they change, such as a mode and an owner.
	Traits string
	// Text is its content, if that is text.
	Text string
	// Secret says that its Text may not be shown.
	Secret bool
	// Opaque stands for content that is no text. Only Size means anything in another bed.
	Opaque string
	Size   int64
	// Instance changes when the thing is made or started anew.
	Instance string
	// Running marks what only follows from a program's running, such as its port.
	Running bool
	Folder  bool
	// From is the server that knows it, if one does.
	From string
}

// State is a bed at one moment.
type State struct {
	Items map[Key]Item
	Facts Facts

	aliases  *strings.Replacer
	machines map[string]*machine
}

// Request says how a snapshot is taken.
type Request struct {
	// Earlier is a snapshot of the same bed, if there is one. Files that it has are not read again.
	Earlier *State
	// Known holds the facts of all that came before a fix. If there are any, ports that they lack are tried without credentials.
	Known []Facts
}

// Take records a bed. A server that does not answer is no error: the facts list it as unread.
func Take(ctx context.Context, bed Bed, request Request) (*State, error) {
	s := &State{Items: map[Key]Item{}, aliases: bed.Aliases(), machines: map[string]*machine{}}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, name := range append(bed.Nodes(), Console) {
		m := &machine{name: name}
		s.machines[name] = m
		var earlier *machine
		if request.Earlier != nil {
			earlier = request.Earlier.machines[name]
		}
		group.Go(func() error {
			if err := m.read(groupCtx, bed, earlier); err != nil {
				return fmt.Errorf("taking a snapshot of %s: %w", name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var nodes []*machine
	for _, name := range bed.Nodes() {
		nodes = append(nodes, s.machines[name])
	}
	for _, m := range append(nodes, s.machines[Console]) {
		s.addFiles(m)
		s.addRuntime(m)
		s.addSettings(m)
		s.tryNewPorts(ctx, bed, m, request.Known)
	}
	s.noteUnread(apiSource, s.addCluster(ctx, bed, nodes))
	s.noteUnread(etcdSource, s.addEtcd(ctx, bed, nodes))
	return s, context.Cause(ctx)
}

var errNotRunning = errors.New("it does not run")

func (s *State) add(where, what string, item Item) {
	s.Items[Key{where, s.aliases.Replace(what)}] = item
}
