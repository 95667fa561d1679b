package proof

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// glanceLasts is how long a symptom must last for a glance, which says how a bed is now and proves nothing.
const glanceLasts = 6 * time.Second

// Status is how a kept bed is.
type Status struct {
	Healthy  bool
	Reason   string
	Evidence string
	// Checked says what a healthy bed was asked.
	Checked []string
}

// CheckOptions says how to look at a kept bed.
type CheckOptions struct {
	// Rerun runs the action first.
	Rerun bool
	// Wait gives the bed all the time that a fix gets, even while it shows the symptom.
	Wait bool
}

// Check judges a kept bed, on which the scenario's keeps saw before. An error means that nothing is known.
func Check(ctx context.Context, machines Machines, s scenario.Scenario, before map[string]string, options CheckOptions) (Status, error) {
	kept := (&session{Machines: machines, scenario: s, before: before}).inspect()
	j := kept.glance(ctx, options)
	if j.condition == healthy {
		j.checked = []string{s.Health.Means}
		j = kept.tryFreshWork(ctx, j)
	}
	if j.condition == healthy {
		j = kept.checkKeeps(ctx, j)
	}
	if err := cmp.Or(context.Cause(ctx), machines.Alive(ctx)); err != nil {
		return Status{}, err
	}
	if j.condition == unknown {
		return Status{}, errors.New(j.reason)
	}
	return Status{Healthy: j.condition == healthy, Reason: j.reason, Evidence: j.evidence, Checked: j.checked}, nil
}

func (m *session) inspect() *inspection {
	return &inspection{session: m, symptom: m.scenario.Symptom, health: m.scenario.Health}
}

// glance looks at a bed that has shown the failure before.
func (s *inspection) glance(ctx context.Context, options CheckOptions) judgement {
	p := waitPolicy{expectsHealth: options.Wait, lasts: timescale.Of(s.symptom.Lasts)}
	_, err := s.Settle(ctx)
	if err == nil {
		s.since, err = s.Now(ctx)
	}
	switch {
	case err != nil:
	case options.Rerun:
		if err = s.act(ctx); err == nil && options.Wait {
			_, err = s.repeatAction(ctx, stage{afterFailure: true, want: healthy})
		}
	case s.symptom.In == nil && s.symptom.State == nil && !options.Wait:
		// Only the action prints this symptom, so health alone decides.
		s.health.Within = min(s.health.Within, glanceLasts)
	default:
		p.lasts, s.symptom.Alive, s.readsOldLines = min(p.lasts, timescale.Of(glanceLasts)), nil, true
	}
	if err != nil {
		return notKnown(err)
	}
	return s.watch(ctx, p)
}
