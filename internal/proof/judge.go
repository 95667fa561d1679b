package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// rest waits between looks. A slow look means busy cores, which the bed needs more than we do.
func rest(ctx context.Context, lookBegan time.Time) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(min(max(2*time.Since(lookBegan), time.Second), 4*time.Second)):
		return nil
	}
}

// condition is what a bed turned out to be in.
type condition int

const (
	unknown   condition = iota // nothing is known about the software
	healthy                    // the action succeeded, health holds, and the symptom does not
	broken                     // the symptom holds and health does not
	unhealthy                  // neither
)

// sighting is what the last look for the symptom gave.
type sighting int

const (
	unsought sighting = iota // there was no look, or it gave no answer
	shows
	gone
)

func sightingOf(symptom scenario.Finding) sighting {
	if symptom.Holds {
		return shows
	}
	return gone
}

type judgement struct {
	condition condition
	reason    string // what is wrong, unless healthy
	evidence  string
	took      time.Duration
	symptom   sighting
	// broke names the keeps that no longer hold.
	broke []string
	// excused says that the bed counts as healthy although the health check fails.
	excused bool
}

func notKnown(err error) judgement { return judgement{condition: unknown, reason: err.Error()} }

// after adds what the questions before this one had shown.
func (j judgement) after(earlier judgement) judgement {
	j.evidence, j.took, j.symptom = joinLines(earlier.evidence, j.evidence), earlier.took, earlier.symptom
	return j
}

// patience says when a bed that shows the symptom may be called broken.
type patience struct {
	// never is for a bed that should become healthy, which gets the whole of its time.
	never bool
	// lasts is how long the symptom must hold without a break.
	lasts time.Duration
	// notBefore gives a change time to take effect.
	notBefore time.Duration
}

// allowance is the time that this bed gets for what a scenario expects within d.
func (s *subject) allowance(d time.Duration) time.Duration {
	if s.stretches {
		d = time.Duration(float64(d) * s.Slowness(s.actedAt))
	}
	return timescale.Of(d)
}

// watch looks at a bed until it is healthy, is broken, or has had its time.
func (s *subject) watch(ctx context.Context, p patience) judgement {
	start := time.Now()
	var showingSince time.Time
	for {
		lookBegan := time.Now()
		late := lookBegan.Sub(start) >= max(s.allowance(s.health.Within), p.notBefore)
		o := s.observe(ctx, func(health scenario.Finding) bool { return !p.never || health.Holds || late || s.failed != nil })
		showing := o.err == nil && o.symptom.Holds && !o.health.Holds && !p.never
		switch {
		case !showing:
			showingSince = time.Time{}
		case showingSince.IsZero():
			showingSince = time.Now()
		}
		// Waiting cannot undo a failed action, nor change what it printed.
		printedOnly := s.symptom.In == nil && s.symptom.State == nil
		settled := s.failed != nil && (p.never || printedOnly) || p.never && printedOnly && o.symptom.Holds && !s.symptom.Unhealthy
		switch {
		case o.err != nil:
			if err := cmp.Or(context.Cause(ctx), s.Alive(ctx)); err != nil {
				return notKnown(err)
			} else if late {
				return s.healthUnanswered(ctx, o.err)
			}
		case o.health.Holds && !o.symptom.Holds && s.failed == nil:
			return judgement{condition: healthy, evidence: o.health.Seen, symptom: gone}
		case showing:
			if time.Since(showingSince) < p.lasts || !settled && time.Since(start) < p.notBefore {
				break
			}
			// On busy cores a sign of life can come late, so the bed is watched on until it does.
			if j := s.confirmBroken(ctx, o); j.condition == broken || late {
				return j
			}
		case (s.failed == nil || s.rhythm == recurring) && o.symptom.Holds && lookBegan.Before(start.Add(2*s.quiet)):
			// The last lines of the broken bed have not aged yet.
		case settled || late:
			return s.unhealthy(o)
		}
		if err := rest(ctx, lookBegan); err != nil {
			return notKnown(err)
		}
	}
}

func (s *subject) confirmBroken(ctx context.Context, o observation) judgement {
	life, err := s.signOfLife(ctx)
	evidence := joinLines(o.symptom.Seen, life, "not healthy: "+o.health.Seen)
	switch {
	case errors.Is(err, errSilent):
		return judgement{condition: unhealthy, reason: err.Error(), evidence: evidence}
	case err != nil:
		return notKnown(err)
	}
	return judgement{condition: broken, reason: "the symptom shows", evidence: evidence, symptom: shows}
}

// The questions that a bed must pass, as a message gives the one that failed.
const (
	symptomQuestion = "the symptom still shows"
	actionQuestion  = "the action failed"
	wantedQuestion  = "the reporter does not have what they wanted"
	causeQuestion   = "the cause remains"
	keepsQuestion   = "something was lost"
)

func (s *subject) unhealthy(o observation) judgement {
	j := judgement{condition: unhealthy, symptom: sightingOf(o.symptom), evidence: joinLines(o.symptom.Seen, "not healthy: "+o.health.Seen)}
	if o.health.Holds {
		j.evidence = joinLines(o.symptom.Seen, "the health check passes: "+o.health.Seen)
	}
	switch {
	case o.symptom.Holds && o.health.Holds && s.failed == nil:
		j.reason = symptomQuestion + ", although the health check passes: " + lastLine(o.symptom.Seen)
	case s.symptom.Unhealthy && s.failed != nil:
		j.reason, j.evidence = o.health.Seen, ""
	case o.symptom.Holds && !s.symptom.Unhealthy:
		j.reason = symptomQuestion + ": " + lastLine(o.symptom.Seen)
	case s.failed != nil:
		j.reason = fmt.Sprintf("%s in another way, with exit code %d: %s", actionQuestion, s.failed.Code, complaint(s.failed.Output))
	default:
		j.reason = fmt.Sprintf("%s (%s): %s", wantedQuestion, s.health.Means, lastLine(o.health.Seen))
		if s.health.Within > 0 {
			j.reason += fmt.Sprintf(", after %s", s.allowance(s.health.Within).Round(time.Second))
		}
	}
	if s.failed != nil {
		j.evidence = joinLines(s.failed.Error(), j.evidence)
	}
	return j
}

// healthUnanswered still looks for the symptom, which decides whether a bad fix hid it.
func (s *subject) healthUnanswered(ctx context.Context, err error) judgement {
	j := s.unanswered(err, wantedQuestion)
	if !s.afterFix || s.symptom.Unhealthy {
		return j
	}
	ctx, cancel := oneLook(ctx)
	defer cancel()
	if symptom, err := s.lookForSymptom(ctx, false); err == nil {
		if j.symptom = sightingOf(symptom); symptom.Holds && j.condition == unhealthy {
			j.reason, j.evidence = symptomQuestion+": "+lastLine(symptom.Seen), joinLines(symptom.Seen, j.evidence)
		}
	}
	return j
}

// unanswered judges a check that gives no answer. One that answered until the fix, and now ends in failure, tells
// of harm that the fix did.
func (s *subject) unanswered(err error, question string) judgement {
	failed, ended := errors.AsType[*bed.ExitError](err)
	if !ended || !s.afterFix || lostConnection(failed) {
		return notKnown(err)
	}
	return judgement{condition: unhealthy, reason: question + ": a check now fails: " + complaint(failed.Output), evidence: err.Error()}
}
