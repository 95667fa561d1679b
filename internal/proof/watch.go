package proof

import (
	"cmp"
	"context"
	"fmt"
	"time"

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

// waitPolicy says when a bed that shows the symptom may be called broken.
type waitPolicy struct {
	// expectsHealth gives the bed the whole of its time, whatever it shows meanwhile.
	expectsHealth bool
	// lasts is how long the symptom must show without a break.
	lasts time.Duration
	// notBefore gives a change time to take effect.
	notBefore time.Duration
}

// allowance is the time that this bed gets for what a scenario expects within d.
func (s *inspection) allowance(d time.Duration) time.Duration {
	if s.getsExtraTime {
		d = time.Duration(float64(d) * s.Slowness(s.actedAt))
	}
	return timescale.Of(d)
}

// watch looks at a bed until it has stayed healthy, is broken, or has had its time.
func (s *inspection) watch(ctx context.Context, p waitPolicy) judgement {
	start := time.Now()
	s.streak, s.relapses = nil, relapses{}
	var showingSince, healthySince time.Time
	for {
		lookBegan := time.Now()
		late := lookBegan.Sub(start) >= max(s.allowance(s.health.Within), p.notBefore)
		o := s.observe(ctx, func(health scenario.Finding) bool { return !p.expectsHealth || health.Holds || late || s.failed != nil })
		well := o.err == nil && o.health.Holds && !o.symptom.Holds && s.failed == nil
		if !well && s.streak != nil {
			s.endStreak(fmt.Sprintf("it ended after %s", lookBegan.Sub(s.streak.began).Round(time.Second)))
		}
		late = late && !lookBegan.Before(s.relapses.secondChance)

		if well && s.streak == nil {
			if healthySince = lookBegan; late && s.relapses.last != "" {
				return judgement{condition: unhealthy, symptom: symptomGone, reason: steadyQuestion + ": " + s.relapses.last, evidence: "not healthy: " + s.relapses.last + "\nin between: " + o.health.Seen}
			}
		}
		if well {
			var steady bool
			if steady, o.err = s.extendStreak(ctx, lookBegan); steady {
				return judgement{condition: healthy, evidence: o.health.Seen, symptom: symptomGone, took: healthySince.Sub(start)}
			}
		}

		showing := o.err == nil && o.symptom.Holds && !o.health.Holds && !p.expectsHealth
		switch {
		case !showing:
			showingSince = time.Time{}
		case showingSince.IsZero():
			showingSince = time.Now()
		}
		// Waiting cannot undo a failed action, nor change what it printed.
		printedOnly := s.symptom.In == nil && s.symptom.State == nil
		settled := s.failed != nil && (p.expectsHealth || printedOnly) || p.expectsHealth && printedOnly && o.symptom.Holds && !s.symptom.Unhealthy

		switch {
		case o.err != nil:
			if err := cmp.Or(context.Cause(ctx), s.Alive(ctx)); err != nil {
				return notKnown(err)
			} else if late {
				return s.healthUnanswered(ctx, o.err)
			}
		case well:
		case showing:
			if time.Since(showingSince) < p.lasts || !settled && time.Since(start) < p.notBefore {
				break
			}
			// On busy cores a sign of life can come late, so the bed is watched on until it does.
			if j := s.confirmBroken(ctx, o); j.condition == broken || late {
				return j
			}
		case (s.failed == nil || s.logPattern == recurring) && o.symptom.Holds && lookBegan.Before(start.Add(2*s.quiet)):
			// The last lines of the broken bed have not aged yet.
		case settled || late:
			return s.unhealthy(o)
		}
		if err := rest(ctx, lookBegan); err != nil {
			return notKnown(err)
		}
	}
}
