package scenario

import (
	"context"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// Journal is the journal of a systemd unit on a node.
func Journal(node, unit string) Log {
	return func(ctx context.Context, b *bed.Bed) ([]Line, error) {
		out, err := b.Root(ctx, node, "journalctl --quiet --no-hostname --output short-iso-precise --unit "+shellescape.Quote(unit))
		return Timestamped(out), err
	}
}

// Timestamped reads a log whose lines start with an RFC 3339 time. A line without one continues the last.
func Timestamped(log string) []Line {
	var lines []Line
	var at time.Time
	for text := range strings.Lines(log) {
		text = strings.TrimRight(text, "\r\n")
		stamp, rest, _ := strings.Cut(text, " ")
		if parsed, err := time.Parse(time.RFC3339Nano, stamp); err == nil {
			at, text = parsed, rest
		}
		lines = append(lines, Line{At: at, Text: text})
	}
	return lines
}
