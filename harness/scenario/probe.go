package scenario

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// Probe looks at a bed once, and changes nothing. Its answer is yes or no, or with an error unknown, which
// never counts as a finding about the software.
type Probe func(ctx context.Context, b *bed.Bed) (Finding, error)

// Finding is a probe's answer and what it saw.
type Finding struct {
	Holds bool
	Seen  string
}

// Health is what the reporter wanted, checked positively.
type Health struct {
	Means string // in a few words
	Probe Probe
	// Within is how long after the action a sound system may take to get there.
	Within time.Duration
	// Fresh shows that the cause is gone, and that the one failed step was not just done by hand.
	Fresh Work
	// MayNeedTrigger allows a Probe that asks for what the trigger brings, such as a value that it sets. If the probe
	// fails in the control, then only the action must succeed there, and in a candidate's control.
	MayNeedTrigger bool
}

// Work is a new piece of what the action does. It starts once the bed is healthy, and must be repeatable.
type Work struct {
	Means string // in a few words
	Do    Step
	// Probe may be nil, if it is enough that Do succeeds. It gets the health check's Within.
	Probe Probe
}

// Keep is something that no fix may destroy: data, an object's identity, a security setting, or what the
// reporter could not change. Its probe must hold in the control and in the broken bed.
type Keep struct {
	What  string
	Probe Probe
	// Unchanged also needs the probe to see what it saw before the fix.
	Unchanged bool
}

// Prints holds when a console script prints exactly want. The script must exit 0 whenever it could look,
// whatever it saw: any other exit makes the answer unknown.
func Prints(what, script, want string) Probe {
	return func(ctx context.Context, b *bed.Bed) (Finding, error) {
		out, err := b.Run(ctx, script)
		return compare(what, out, want), err
	}
}

// NodePrints is Prints, as root on one node. It needs neither SSH nor sudo.
func NodePrints(node, what, script, want string) Probe {
	return func(ctx context.Context, b *bed.Bed) (Finding, error) {
		out, err := b.Root(ctx, node, script)
		return compare(node+": "+what, out, want), err
	}
}

// NodesPrint is NodePrints on every node.
func NodesPrint(what, script, want string) Probe {
	return func(ctx context.Context, b *bed.Bed) (Finding, error) {
		var probes []Probe
		for _, node := range b.Nodes() {
			probes = append(probes, NodePrints(node, what, script, want))
		}
		return All(probes...)(ctx, b)
	}
}

func compare(what, out, want string) Finding {
	if out = strings.TrimSpace(out); out != want {
		return Finding{Seen: fmt.Sprintf("%s: got %q, want %q", what, out, want)}
	}
	return Finding{Holds: true, Seen: what + ": " + strings.ReplaceAll(out, "\n", ", ")}
}

// All holds when every probe does. It stops at the first that does not, so later ones may rely on earlier ones.
func All(probes ...Probe) Probe {
	return func(ctx context.Context, b *bed.Bed) (Finding, error) {
		var seen []string
		for _, probe := range probes {
			finding, err := probe(ctx, b)
			if err != nil || !finding.Holds {
				return finding, err
			}
			seen = append(seen, finding.Seen)
		}
		return Finding{Holds: len(probes) > 0, Seen: strings.Join(seen, "\n")}, nil
	}
}
