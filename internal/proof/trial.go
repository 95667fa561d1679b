package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// trial is the life of one bed: it starts, and goes through stages up to the first that does not hold.
type trial struct {
	folder  string
	variant *variant
	stages  []stage
	keep    bool

	outcomes []outcome
}

// stage is a change, the action, and the condition that the bed must then be in.
type stage struct {
	step    result.Step
	change  scenario.Step // may be nil
	symptom scenario.Symptom
	want    condition
	// notBefore is how long the change gets to take effect before the bed can be called broken.
	notBefore time.Duration
	// preliminary marks the failure that a later fix or non-fix starts from. It is listed only if it does not hold.
	preliminary bool
}

type outcome struct {
	step    result.Step
	verdict result.Verdict // proven if the step held
	took    time.Duration  // from the action's end to the judgement
}

func (t *trial) held() bool {
	return len(t.outcomes) > 0 && t.outcomes[len(t.outcomes)-1].step.Held
}

func (p *proof) runTrial(ctx context.Context, t *trial) {
	var machines Machines
	defer func() {
		if machines != nil {
			p.release(ctx, t, machines)
		}
	}()
	var step result.Step
	for i, st := range t.stages {
		if i == 0 || !t.stages[i-1].preliminary {
			step = p.begin(t, i)
		}
		var j judgement
		if machines == nil {
			var err error
			if machines, err = t.variant.start(ctx, filepath.Join(p.options.Out, step.Folder)); err != nil {
				j = notKnown(err)
			}
		}
		if j.reason == "" {
			j = t.variant.run(ctx, machines, st)
		}
		if errors.Is(ctx.Err(), context.Canceled) { // interrupted, or the control did not hold
			return
		}
		if st.preliminary && j.condition == st.want {
			continue
		}
		p.end(ctx, t, machines, st, step, j)
		if !t.held() {
			return
		}
	}
}

// begin announces the step that a stage belongs to.
func (p *proof) begin(t *trial, i int) result.Step {
	if t.stages[i].preliminary {
		i++
	}
	step := t.stages[i].step
	step.Started, step.Folder = time.Now(), path.Join(p.name, p.options.Attempt, t.folder)
	p.observer.Began(step)
	return step
}

func (p *proof) end(ctx context.Context, t *trial, machines Machines, st stage, step result.Step, j judgement) {
	if st.preliminary {
		step.Kind, step.Name, step.Source = result.Failure, "again, for: "+step.Name, ""
	}
	step.Held, step.Evidence, step.Seconds = j.condition == st.want, j.evidence, seconds(time.Since(step.Started))
	step.Signature = st.symptom.Signature.Line
	verdict := result.Proven
	if !step.Held {
		verdict, step.Message = p.explain(st, j)
	}
	t.outcomes = append(t.outcomes, outcome{step: step, verdict: verdict, took: j.took})
	p.observer.Ended(step)
	if !step.Held && verdict != result.Mended && machines != nil {
		if err := machines.SaveLogs(context.WithoutCancel(ctx)); err != nil {
			p.observer.Note("some logs could not be saved: " + err.Error())
		}
	}
}

// release keeps or removes a bed. Failing at either leaves the verdict as it is, since that is still true.
func (p *proof) release(ctx context.Context, t *trial, machines Machines) {
	if t.keep && ctx.Err() == nil {
		directions, err := machines.Keep(ctx, p.name)
		if err == nil {
			p.observer.Note(directions)
			return
		}
		p.keepErr = fmt.Errorf("keeping the bed: %w", err)
		p.observer.Note(p.keepErr.Error())
	}
	if err := machines.Remove(ctx); err != nil {
		p.observer.Note(err.Error())
	}
}

// start returns the machines even with an error if only the setup failed, so that their logs can be saved.
func (v *variant) start(ctx context.Context, dir string) (Machines, error) {
	machines, err := v.blueprint.Start(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("starting the bed: %w", err)
	}
	if v.Setup != nil {
		machines.Mark("setup")
		if err := v.Setup(ctx, machines.Bed()); err != nil {
			return machines, fmt.Errorf("setting the bed up: %w", cmp.Or(machines.Alive(ctx), err))
		}
	}
	return machines, nil
}

func (v *variant) run(ctx context.Context, machines Machines, st stage) judgement {
	machines.Mark(fmt.Sprintf("%s: %s", st.step.Kind, st.step.Name))
	s, err := v.act(ctx, machines, st)
	if err != nil {
		if dead := cmp.Or(context.Cause(ctx), machines.Alive(ctx)); dead != nil {
			return notKnown(dead)
		}
		if _, theirs := errors.AsType[scriptError](err); theirs {
			return judgement{condition: unhealthy, reason: "the script failed", evidence: err.Error()}
		}
		return notKnown(err)
	}
	machines.Mark("checks")
	return s.judge(ctx, patience{never: st.want == healthy, lasts: timescale.Of(st.symptom.Lasts), notBefore: st.notBefore})
}

// act makes a stage's change and runs the action.
func (v *variant) act(ctx context.Context, machines Machines, st stage) (subject, error) {
	s := subject{Machines: machines, symptom: st.symptom, health: v.Health}
	var err error
	if s.since, err = machines.Bed().Now(ctx); err != nil {
		return s, err
	}
	if st.change != nil {
		if err := st.change(ctx, machines.Bed()); err != nil {
			return s, err
		}
	}
	// A program that is still failing while a fix is applied must not count against that fix.
	if st.want == healthy {
		if s.since, err = machines.Bed().Now(ctx); err != nil {
			return s, err
		}
	}
	err = v.Action(ctx, machines.Bed())
	if failed, ok := errors.AsType[*bed.ExitError](err); ok {
		s.failed, err = failed, nil
	}
	return s, err
}

func seconds(d time.Duration) float64 { return math.Round(d.Seconds()*10) / 10 }
