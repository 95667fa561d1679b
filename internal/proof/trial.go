package proof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// trial is the life of one bed: it starts, and goes through stages up to the first that does not hold.
type trial struct {
	folder  string
	variant *variant
	stages  []stage
	keep    bool
	// resumed is a bed from an earlier run, which has been through the stages that have outcomes.
	resumed *session

	outcomes []outcome
	// confirmed is nil unless the confirm script was tried on this bed.
	confirmed *outcome
}

type outcome struct {
	step    result.Step
	verdict result.Verdict // proven if the step held
	took    time.Duration  // from the action's end to the judgement
	excused bool           // it held without the health check
}

func (t *trial) held() bool {
	return len(t.outcomes) > 0 && t.outcomes[len(t.outcomes)-1].step.Held
}

func (p *proof) runTrial(ctx context.Context, t *trial) {
	machines, done := t.resumed, len(t.outcomes)
	t.resumed = nil
	defer func() {
		if machines != nil {
			p.release(ctx, t, machines)
		}
	}()
	var step result.Step
	for i, st := range t.stages {
		if i < done {
			continue
		}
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
		confirmsFirst := st.step.Kind == result.Control && t.variant.Diagnosis.Confirm.BeforeAction
		if j.reason == "" {
			if confirmsFirst {
				p.confirm(ctx, t, machines, step)
			}
			j = machines.run(ctx, st)
		}
		if errors.Is(ctx.Err(), context.Canceled) { // interrupted, or the control did not hold
			return
		}
		if st.preliminary && st.holds(j) {
			continue
		}
		p.end(ctx, t, machines, st, step, j)
		if !t.held() {
			return
		}
		if st.founds() && !confirmsFirst {
			p.confirm(ctx, t, machines, step)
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

func (p *proof) end(ctx context.Context, t *trial, machines *session, st stage, step result.Step, j judgement) {
	if st.preliminary {
		step.Kind, step.Name, step.Source = result.Failure, "again, for: "+step.Name, ""
		step.Commands, step.Caution = nil, ""
	}
	step.Held, step.Evidence, step.Seconds = st.holds(j), j.evidence, seconds(time.Since(step.Started))
	step.Signature, step.Broke = st.symptom.Signature.Line, j.broke
	verdict := result.Proven
	if !step.Held {
		verdict, step.Message = p.explain(st, j)
	} else if step.Kind == result.BadFix {
		step.Evidence = joinLines("refused, since "+j.reason, step.Evidence)
	}
	t.outcomes = append(t.outcomes, outcome{step: step, verdict: verdict, took: j.took, excused: j.excused})
	p.observer.Ended(step)
	if (!step.Held && verdict != result.Mended || p.options.Diagnosis && st.founds()) && machines != nil {
		if err := machines.SaveLogs(context.WithoutCancel(ctx)); err != nil {
			p.observer.Note("some logs could not be saved: " + err.Error())
		}
	}
}

// release keeps or removes a bed. Failing at either leaves the verdict as it is, since that is still true.
func (p *proof) release(ctx context.Context, t *trial, machines *session) {
	switch {
	case !t.keep || ctx.Err() != nil:
	case p.options.WarmCache != nil && t.held():
		if p.keepErr = p.cacheBed(ctx, t, machines); p.keepErr == nil {
			p.observer.Note("the bed is paused for the next `kuberepro run " + p.name + " --warm`")
			return
		}
	case p.options.WarmCache == nil:
		directions, err := machines.Keep(ctx, workspace.Kept{Scenario: p.name, Catalog: t.variant.Catalog, Before: machines.before})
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

func seconds(d time.Duration) float64 { return math.Round(d.Seconds()*10) / 10 }
