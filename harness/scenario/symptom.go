package scenario

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// Symptom is how the failure shows. Every part that is set must hold.
type Symptom struct {
	Signature Signature
	// In is where the program prints the signature. If nil, it is all that the action prints, whatever its exit code.
	In Log
	// Lasts is how long the symptom must hold without a break. Make it clearly longer than a sound system
	// takes to pass through the same state.
	Lasts time.Duration
	// State is the stuck state, if the signature alone does not show it.
	State Probe
	// Alive holds the lines by which a stuck program shows that it still runs. There must be one from the
	// second half of Lasts, or later while the symptom still holds.
	Alive Log
	// Unhealthy is for a wrong result with no message: the symptom is that the action or the health check fails.
	Unhealthy bool
	// FailsWith narrows Unhealthy to a failure that has this text: in the Reason of the action's error, or in its
	// output if it has none, or else in what the failing health check saw.
	FailsWith string
}

// Logged is a failed action that printed a line with these fragments.
func Logged(fragments ...string) Symptom { return Symptom{Signature: Signature{Line: fragments}} }

// Signature is the text by which a failure is known.
type Signature struct {
	// Line holds fragments that one line has, in this order.
	Line []string
	// Absent holds text that no line has.
	Absent []string
}

// Match returns the lines that have the signature, or none if any line has text that must be absent.
func (s Signature) Match(lines []string) []string {
	var matched []string
	for _, line := range lines {
		if slices.ContainsFunc(s.Absent, func(text string) bool { return strings.Contains(line, text) }) {
			return nil
		}
		if hasInOrder(line, s.Line) {
			matched = append(matched, line)
		}
	}
	return matched
}

func hasInOrder(line string, fragments []string) bool {
	for _, fragment := range fragments {
		var found bool
		if _, line, found = strings.Cut(line, fragment); !found {
			return false
		}
	}
	return len(fragments) > 0
}

func (s Signature) String() string {
	text := strings.Join(s.Line, " … ")
	if len(s.Absent) > 0 {
		text += " (and no " + strings.Join(s.Absent, ", no ") + ")"
	}
	return text
}

// Log reads what a program has written. The proof drops the lines from before the step that it judges.
type Log func(ctx context.Context, b *bed.Bed) ([]Line, error)

// Line is a line of a log, with the time on the bed's clock at which it was written.
type Line struct {
	At   time.Time
	Text string
}

// Containing keeps the lines that have text.
func (l Log) Containing(text string) Log {
	return func(ctx context.Context, b *bed.Bed) ([]Line, error) {
		lines, err := l(ctx, b)
		return slices.DeleteFunc(lines, func(line Line) bool { return !strings.Contains(line.Text, text) }), err
	}
}
