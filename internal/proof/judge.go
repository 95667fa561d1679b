package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// pause is the time between looks. A slow look means busy cores, which the bed needs more than we do.
func pause(lookTook time.Duration) time.Duration {
	return min(max(2*lookTook, time.Second), 4*time.Second)
}

// condition is what a bed turned out to be in.
type condition int

const (
	unknown   condition = iota // nothing is known about the software
	healthy                    // the action succeeded, health holds, and the symptom does not
	broken                     // the symptom holds and health does not
	unhealthy                  // neither
)

type judgement struct {
	condition condition
	reason    string // what is wrong, unless healthy
	evidence  string
	took      time.Duration
}

func notKnown(err error) judgement { return judgement{condition: unknown, reason: err.Error()} }

// patience says when a bed that shows the symptom may be called broken.
type patience struct {
	// never is for a bed that should become healthy, which gets the whole of its time.
	never bool
	// lasts is how long the symptom must hold without a break.
	lasts time.Duration
	// notBefore gives a change time to take effect.
	notBefore time.Duration
}

// judge watches a bed until it is healthy, is broken, or has had its time.
func (s subject) judge(ctx context.Context, p patience) judgement {
	start := time.Now()
	j := s.watch(ctx, p)
	j.took = time.Since(start)
	if ctx.Err() != nil {
		return notKnown(context.Cause(ctx))
	}
	// What a dying bed shows says nothing about the software.
	if err := s.Alive(ctx); err != nil {
		return notKnown(err)
	}
	return j
}

func (s subject) watch(ctx context.Context, p patience) judgement {
	start := time.Now()
	deadline := start.Add(max(timescale.Of(s.health.Within), p.notBefore))
	var showingSince time.Time
	for {
		lookBegan := time.Now()
		late := !lookBegan.Before(deadline)
		o := s.observe(ctx, func(health scenario.Finding) bool { return !p.never || health.Holds || late })
		showing := o.err == nil && o.symptom.Holds && !o.health.Holds && !p.never
		switch {
		case !showing:
			showingSince = time.Time{}
		case showingSince.IsZero():
			showingSince = time.Now()
		}
		// Waiting cannot undo a failed action, nor change what it printed.
		settled := s.failed != nil && (p.never || s.symptom.In == nil && s.symptom.State == nil)
		switch {
		case o.err != nil:
			if err := cmp.Or(context.Cause(ctx), s.Alive(ctx)); err != nil || late {
				return notKnown(cmp.Or(err, o.err))
			}
		case o.health.Holds && !o.symptom.Holds && s.failed == nil:
			return judgement{condition: healthy, evidence: o.health.Seen}
		case showing:
			if time.Since(showingSince) < p.lasts || !settled && time.Since(start) < p.notBefore {
				break
			}
			// On busy cores a sign of life can come late, so the bed is watched on until it does.
			if j := s.confirmBroken(ctx, o); j.condition == broken || late {
				return j
			}
		case settled || late:
			return s.unhealthy(o)
		}
		select {
		case <-ctx.Done():
			return notKnown(context.Cause(ctx))
		case <-time.After(pause(time.Since(lookBegan))):
		}
	}
}

func (s subject) confirmBroken(ctx context.Context, o observation) judgement {
	life, err := s.signOfLife(ctx)
	evidence := joinLines(o.symptom.Seen, life, "not healthy: "+o.health.Seen)
	switch {
	case errors.Is(err, errSilent):
		return judgement{condition: unhealthy, reason: err.Error(), evidence: evidence}
	case err != nil:
		return notKnown(err)
	}
	return judgement{condition: broken, reason: "the symptom shows", evidence: evidence}
}

func (s subject) unhealthy(o observation) judgement {
	j := judgement{condition: unhealthy, evidence: joinLines(o.symptom.Seen, "not healthy: "+o.health.Seen)}
	if o.health.Holds {
		j.evidence = joinLines(o.symptom.Seen, "the health check passes: "+o.health.Seen)
	}
	switch {
	case s.failed != nil:
		j.reason, j.evidence = "the action failed", joinLines(s.failed.Error(), j.evidence)
	case o.health.Holds:
		j.reason = "the symptom shows although the health check passes"
	default:
		j.reason = fmt.Sprintf("not healthy within %s", timescale.Of(s.health.Within))
	}
	return j
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
