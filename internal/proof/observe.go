package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// lookLimit ends a probe that hangs. Its answer is then unknown.
const lookLimit = time.Minute

// subject is a bed after its action, and what to look for on it.
type subject struct {
	Machines
	symptom scenario.Symptom
	health  scenario.Health
	// since is when the step began on the bed's clock. Older lines say nothing about it.
	since time.Time
	// recalls lets older lines explain why a kept bed is not healthy. They never count against a healthy one.
	recalls bool
	// failed is the action's failed command, if it had one.
	failed *bed.ExitError
}

// observation is one look at the symptom and at health.
type observation struct {
	symptom, health scenario.Finding
	err             error // the look gave no answer
}

func (s subject) observe(ctx context.Context, symptomMatters func(health scenario.Finding) bool) observation {
	limit := timescale.Of(lookLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer within %s", limit))
	defer cancel()
	var o observation
	if o.health, o.err = s.health.Probe(ctx, s.Bed()); o.err != nil {
		return observation{err: fmt.Errorf("checking health: %w", o.err)}
	}
	if !symptomMatters(o.health) {
		return o
	}
	if s.recalls && !o.health.Holds {
		s.since = time.Time{}
	}
	if o.symptom, o.err = s.lookForSymptom(ctx); o.err != nil {
		return observation{err: fmt.Errorf("looking for the symptom: %w", o.err)}
	}
	return o
}

func (s subject) lookForSymptom(ctx context.Context) (scenario.Finding, error) {
	var seen []string
	if s.symptom.State != nil {
		state, err := s.symptom.State(ctx, s.Bed())
		if err != nil || !state.Holds {
			return state, err
		}
		seen = append(seen, state.Seen)
	}
	if signature := s.symptom.Signature; len(signature.Line) > 0 {
		lines, err := s.signatureLines(ctx)
		matched := signature.Match(lines)
		if err != nil || len(matched) == 0 {
			return scenario.Finding{Seen: "no new line has: " + signature.String()}, err
		}
		seen = append(seen, excerpt(matched)...)
	}
	return scenario.Finding{Holds: true, Seen: strings.Join(seen, "\n")}, nil
}

func (s subject) signatureLines(ctx context.Context) ([]string, error) {
	if s.symptom.In != nil {
		return s.linesSince(ctx, s.symptom.In, s.since)
	}
	return strings.Split(cmp.Or(s.failed, &bed.ExitError{}).Output, "\n"), nil
}

func (s subject) linesSince(ctx context.Context, log scenario.Log, since time.Time) ([]string, error) {
	lines, err := log(ctx, s.Bed())
	var fresh []string
	for _, line := range lines {
		if !line.At.Before(since) {
			fresh = append(fresh, line.Text)
		}
	}
	return fresh, err
}

var errSilent = errors.New("the state lasted, but the program gave no sign of life, so it is dead and not stuck")

// signOfLife returns the latest line that a stuck program wrote in the last half window.
func (s subject) signOfLife(ctx context.Context) (string, error) {
	if s.symptom.Alive == nil {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(ctx, timescale.Of(lookLimit))
	defer cancel()
	now, err := s.Bed().Now(ctx)
	if err != nil {
		return "", err
	}
	lines, err := s.linesSince(ctx, s.symptom.Alive, now.Add(-timescale.Of(s.symptom.Lasts)/2))
	switch {
	case err != nil:
		return "", err
	case len(lines) == 0:
		return "", errSilent
	}
	return "alive: " + excerpt(lines[len(lines)-1:])[0], nil
}

// excerpt shortens matched lines to what a person will read. The transcript has them whole.
func excerpt(lines []string) []string {
	const mostLines, mostBytes = 4, 1000
	var kept []string
	for _, line := range lines {
		if line = strings.TrimSpace(line); len(line) > mostBytes {
			line = strings.ToValidUTF8(line[:mostBytes], "") + " [...]"
		}
		if len(kept) < mostLines && !slices.Contains(kept, line) {
			kept = append(kept, line)
		}
	}
	return kept
}
