package proof

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// glance is how long a symptom must last for Check, which says how a bed is now and proves nothing.
const glance = 6 * time.Second

// Status is how a kept bed is.
type Status struct {
	Healthy  bool
	Reason   string
	Evidence string
}

// CheckOptions says how to look at a kept bed.
type CheckOptions struct {
	// Rerun runs the action first.
	Rerun bool
	// Wait gives the bed all the time that a fix gets, even while it shows the symptom.
	Wait bool
}

// Check judges a kept bed, on which the scenario's keeps saw before. An error means that nothing is known.
func Check(ctx context.Context, machines beds.Machines, s scenario.Scenario, before map[string]string, options CheckOptions) (Status, error) {
	kept := &subject{session: &session{Machines: machines, scenario: s, before: before}, symptom: s.Symptom, health: s.Health}
	p := patience{never: options.Wait, lasts: timescale.Of(s.Symptom.Lasts)}
	_, err := machines.Settle(ctx)
	if err == nil {
		kept.since, err = machines.Now(ctx)
	}
	switch {
	case err != nil:
	case options.Rerun:
		err = kept.act(ctx)
	case s.Symptom.In == nil && s.Symptom.State == nil && !options.Wait:
		// Only the action prints this symptom, so health alone decides.
		kept.health.Within = min(s.Health.Within, glance)
	default:
		p.lasts, kept.symptom.Alive, kept.recalls = min(p.lasts, timescale.Of(glance)), nil, true
	}
	if err != nil {
		return Status{}, err
	}
	j := kept.watch(ctx, p)
	if j.condition == healthy {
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
	return Status{Healthy: j.condition == healthy, Reason: j.reason, Evidence: j.evidence}, nil
}
