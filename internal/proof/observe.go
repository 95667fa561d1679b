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

func oneLook(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := timescale.Of(lookLimit)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer within %s", limit))
}

// inspection is a bed after its action, and what to look for on it.
type inspection struct {
	*session
	symptom scenario.Symptom
	health  scenario.Health
	// since is when the step began on the bed's clock. Older lines say nothing about it.
	since time.Time
	// quiet, if not 0, is how long a line counts. A program may write a last one just after its cure.
	quiet time.Duration
	// afterFix says that a fix has been applied to this bed, on which the checks had answered.
	afterFix bool
	// getsExtraTime gives the bed more time on busy cores. A bad fix gets none, since it would always use it up.
	getsExtraTime bool
	// readsOldLines lets older lines explain why a kept bed is not healthy. They never count against a healthy one.
	readsOldLines bool
	// printed is the action's output, and failed its failed command, if it had one.
	printed string
	failed  *bed.ExitError
	// matchedAt holds when the lines with the signature were written, as of the last look.
	matchedAt []time.Time
	// lastCutOff is the time of the oldest line that counted in the last look.
	lastCutOff time.Time

	streak   *streak // nil unless the bed was healthy at the last look
	relapses relapses
	// isControl lets programs keep restarting, and restarting names those that do.
	isControl  bool
	restarting []string
}

// observation is one look at the symptom and at health.
type observation struct {
	symptom, health scenario.Finding
	err             error // the look gave no answer
}

func (s *inspection) observe(ctx context.Context, symptomMatters func(health scenario.Finding) bool) observation {
	ctx, cancel := oneLook(ctx)
	defer cancel()
	var o observation
	if s.symptom.Unhealthy && s.failed != nil {
		o.symptom.Holds, o.health.Seen = s.isStatedFailure(cmp.Or(s.failed.Reason, s.failed.Output)), actionQuestion+": "+whyItFailed(s.failed)
		return o
	}
	if o.health, o.err = s.health.Probe(ctx, s.Bed()); o.err != nil {
		return observation{err: fmt.Errorf("checking health: %w", o.err)}
	}
	if s.symptom.Unhealthy {
		o.symptom.Holds = !o.health.Holds && s.isStatedFailure(o.health.Seen)
		return o
	}
	if !symptomMatters(o.health) {
		return o
	}
	if o.symptom, o.err = s.lookForSymptom(ctx, o.health.Holds); o.err != nil {
		return observation{err: fmt.Errorf("looking for the symptom: %w", o.err)}
	}
	return o
}

// isStatedFailure compares words, since programs wrap their messages.
func (s *inspection) isStatedFailure(said string) bool {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(words(said), words(s.symptom.FailsWith))
}

func (s *inspection) lookForSymptom(ctx context.Context, isHealthy bool) (scenario.Finding, error) {
	var seen []string
	if s.symptom.State != nil {
		state, err := s.symptom.State(ctx, s.Bed())
		if err != nil || !state.Holds {
			return state, err
		}
		seen = append(seen, state.Seen)
	}
	if signature := s.symptom.Signature; len(signature.Line) > 0 {
		lines, err := s.signatureLines(ctx, isHealthy)
		matched := signature.Match(lines)
		if err != nil || len(matched) == 0 {
			return scenario.Finding{Seen: "no new line has: " + signature.String()}, err
		}
		seen = append(seen, excerpt(matched)...)
	}
	return scenario.Finding{Holds: true, Seen: strings.Join(seen, "\n")}, nil
}

func (s *inspection) signatureLines(ctx context.Context, isHealthy bool) ([]string, error) {
	if s.symptom.In == nil {
		return strings.Split(s.printed, "\n"), nil
	}
	since, err := s.cutOff(ctx, isHealthy)
	if err != nil {
		return nil, err
	}
	lines, err := s.linesSince(ctx, s.symptom.In, since)
	var texts []string
	s.matchedAt, s.lastCutOff = nil, since
	for _, line := range lines {
		if texts = append(texts, line.Text); s.symptom.Signature.Match([]string{line.Text}) != nil {
			s.matchedAt = append(s.matchedAt, line.At)
		}
	}
	return texts, err
}

func (s *inspection) linesSince(ctx context.Context, log scenario.Log, since time.Time) ([]scenario.Line, error) {
	lines, err := log(ctx, s.Bed())
	// It could be neither counted nor left out.
	if i := slices.IndexFunc(lines, func(line scenario.Line) bool { return line.At.IsZero() }); i >= 0 && err == nil {
		return nil, fmt.Errorf("the time of a log's line cannot be read; start each with one such as 2026-01-31T12:00:00Z: %s", lastLine(lines[i].Text))
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line scenario.Line) bool { return line.At.Before(since) }), err
}

var errSilent = errors.New("the state lasted, but the program gave no sign of life, so it is dead and not stuck")

// signOfLife returns the latest line that a stuck program wrote in the last half window.
func (s *inspection) signOfLife(ctx context.Context) (string, error) {
	if s.symptom.Alive == nil {
		return "", nil
	}
	ctx, cancel := oneLook(ctx)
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
	return "alive: " + lastLine(lines[len(lines)-1].Text), nil
}
