package scenario

import (
	"context"
	"regexp"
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

// timeLayouts are RFC 3339, and the same with the offset as systemd before 255 prints it.
var timeLayouts = []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999Z0700"}

var startsWithDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// Timestamped reads a log whose lines start with an RFC 3339 time. A line without one continues the last. A line whose
// time cannot be read has none, which a proof takes for an error.
func Timestamped(log string) []Line {
	var lines []Line
	var at time.Time
	for text := range strings.Lines(log) {
		if text = strings.TrimRight(text, "\r\n"); strings.TrimSpace(text) == "" {
			continue
		}
		if startsWithDate.MatchString(text) {
			at, text = cutTime(text)
		}
		lines = append(lines, Line{At: at, Text: text})
	}
	return lines
}

func cutTime(line string) (at time.Time, rest string) {
	stamp, rest, _ := strings.Cut(line, " ")
	for _, layout := range timeLayouts {
		if at, err := time.Parse(layout, stamp); err == nil {
			return at, rest
		}
	}
	return time.Time{}, line
}
