package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// deadline bounds a scenario, its image builds aside, unless its kind of bed has a limit of its own.
const deadline = 45 * time.Minute

// sideBySide is how many of a scenario's beds run at once. A bed mostly waits, so two fit on two cores. On a slow
// machine they would starve each other past limits that no scale of ours getsExtraTime, such as kubeadm's four minutes.
func sideBySide() int {
	if factor, _ := timescale.Factor(); factor > 1 {
		return 1
	}
	return 2
}

type proof struct {
	name     string
	lab      Lab
	options  Options
	observer Observer

	base, candidate *variant
	// baseline is set before any bed but the control starts.
	baseline *baseline
	rebooted rebootedControls
	leaveErr error
	// warm is what the cache holds, and caveats say what of it was used.
	warm    workspace.Warm
	caveats []string
}

// Prove takes a scenario through its proof.
func Prove(ctx context.Context, lab Lab, s scenario.Scenario, options Options, observer Observer) result.Result {
	p := &proof{name: s.Name, lab: lab, options: options, observer: observer}
	return p.perform(ctx, s, p.prove)
}

// Break takes a scenario only to its failure, and keeps that bed, or pauses it for the next run. The verdict is proven if the failure showed.
func Break(ctx context.Context, lab Lab, s scenario.Scenario, options Options, observer Observer) result.Result {
	p := &proof{name: s.Name, lab: lab, options: options, observer: observer}
	r := p.perform(ctx, s, func(ctx context.Context) []*trial {
		t := &trial{folder: "failure", variant: p.base, stages: []stage{p.base.failure()}, leaveRunning: true}
		p.runTrial(ctx, t)
		return []*trial{t}
	})
	if p.leaveErr != nil {
		return Without(s, options, result.Error, p.leaveErr.Error())
	}
	return r
}

// Classify only looks for the failure. The verdict is proven if that showed, and mended if the bed was healthy.
func Classify(ctx context.Context, lab Lab, s scenario.Scenario, options Options, observer Observer) result.Result {
	p := &proof{name: s.Name, lab: lab, options: options, observer: observer}
	return p.perform(ctx, s, func(ctx context.Context) []*trial {
		var control *trial
		if s.Symptom.Unhealthy { // with no signature, only the control tells this failure from any other
			control = p.base.control()
		}
		return p.besideControl(ctx, control, &trial{folder: "failure", variant: p.base, stages: []stage{p.base.failure()}})
	})
}

func (p *proof) perform(ctx context.Context, s scenario.Scenario, run func(context.Context) []*trial) result.Result {
	r := Without(s, p.options, result.Error, "")
	var err error
	if p.options.WarmCache != nil {
		var release func()
		if release, err = p.options.WarmCache.Hold(ctx, func() { p.observer.Note("waiting for the warm bed") }); err == nil {
			defer release()
		}
	}
	if err == nil {
		err = p.prepareAll(ctx, s)
	}
	if err == nil {
		err = errors.Join(p.describe(ctx, &r), p.readWarmCache(ctx))
	}
	if err == nil {
		limit, start := timescale.Of(cmp.Or(p.base.blueprint.ProofLimit(), deadline)), time.Now()
		bounded, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the scenario ran past its deadline of %s", limit))
		defer cancel()
		p.conclude(&r, run(bounded))
		r.Seconds, r.Caveats = seconds(time.Since(start)), slices.Concat(r.Caveats, p.caveats, p.options.caveats())
	} else {
		r = Prevented(s, p.options, err)
	}
	if ctx.Err() != nil {
		r.Verdict, r.Message = result.Error, "interrupted"
	}
	r.Accepted = p.options.accepts(r.Verdict)
	return r
}

func (p *proof) prepareAll(ctx context.Context, s scenario.Scenario) (err error) {
	if err := s.Validate(); err != nil {
		return err
	}
	if p.base, err = p.prepare(ctx, s, p.options.Base); err != nil || len(p.options.Candidate) == 0 {
		return err
	}
	p.candidate, err = p.prepare(ctx, s, p.options.Base.With(p.options.Candidate))
	return err
}

func (p *proof) prove(ctx context.Context) []*trial {
	if p.base.NoFault && !p.options.ExpectMended {
		return p.proveSound(ctx)
	}
	control, main, start := p.base.control(), p.mainTrial(), p.besideControl
	if control != nil {
		control.stages[0].isCompared = !p.options.ExpectMended || p.options.WarmCache != nil
	}
	if p.options.WarmCache != nil {
		start = p.warmStart
	}
	trials := start(ctx, control, main)
	if errors.Is(ctx.Err(), context.Canceled) || !slices.Contains(trials, main) || len(main.outcomes) == 0 || !main.outcomes[0].step.Held {
		return trials
	}
	var slowestRecovery time.Duration
	for _, t := range trials {
		for _, o := range t.outcomes {
			slowestRecovery = max(slowestRecovery, o.took)
		}
	}
	var running errgroup.Group
	running.SetLimit(sideBySide())
	for _, t := range p.laterTrials(control, main, slowestRecovery) {
		trials = append(trials, t)
		p.queue(ctx, &running, t)
	}
	_ = running.Wait()
	if waiting := p.base.waitingTrial(trials); waiting != nil {
		trials = append(trials, waiting)
		p.queue(ctx, &running, waiting)
		_ = running.Wait()
	}
	return trials
}

// besideControl runs a trial with its control, which may be nil. It returns both, or the control alone if that fails.
func (p *proof) besideControl(ctx context.Context, control, main *trial) []*trial {
	if control == nil {
		p.runTrial(ctx, main)
		return []*trial{main}
	}
	p.baseline = newBaseline()
	mainCtx, abandon := context.WithCancel(ctx)
	defer abandon()
	var running errgroup.Group
	running.SetLimit(sideBySide())
	running.Go(func() error {
		if p.runTrial(ctx, control); !control.passed() {
			abandon()
		}
		p.baseline.takeFrom(control)
		return nil
	})
	p.queue(mainCtx, &running, main)
	_ = running.Wait()
	if !control.passed() {
		return []*trial{control}
	}
	return []*trial{control, main}
}

// queue runs a trial when there is room for its bed, unless it is called off by then.
func (p *proof) queue(ctx context.Context, running *errgroup.Group, t *trial) {
	running.Go(func() error {
		if !errors.Is(ctx.Err(), context.Canceled) {
			p.runTrial(ctx, t)
		}
		return nil
	})
}
