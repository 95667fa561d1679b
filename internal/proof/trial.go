package proof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/snapshot"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// trial is the life of one bed: it starts, and goes through stages up to the first that does not hold.
type trial struct {
	folder       string
	variant      *variant
	stages       []stage
	leaveRunning bool
	// resumed is a bed from an earlier run, which has been through the stages that have outcomes.
	resumed *session

	outcomes []outcome
	// course holds the bed's snapshots once it is gone, and usual what a control did between them.
	course course
	usual  *snapshot.Usual
	// forConfirm marks the bed that is broken only for the confirm scripts, and confirmed holds their steps.
	forConfirm bool
	confirmed  []outcome
}

type outcome struct {
	step    result.Step
	verdict result.Verdict // proven if the step passed
	// essential marks the control and the failure, without which no later step means anything.
	essential bool
	judgement
}

func (t *trial) passed() bool {
	return len(t.outcomes) > 0 && t.outcomes[len(t.outcomes)-1].step.Held
}

// finished reports whether the trial ran to its end, or to a step that failed.
func (t *trial) finished() bool {
	if len(t.outcomes) > 0 && !t.passed() {
		return true
	}
	listed := slices.DeleteFunc(slices.Clone(t.stages), func(st stage) bool { return st.preliminary })
	return len(t.outcomes) == len(listed) && (!t.forConfirm || len(t.confirmed) > 0)
}

func (p *proof) runTrial(ctx context.Context, t *trial) {
	machines, done := t.resumed, len(t.outcomes)
	t.resumed = nil
	defer func() {
		if machines == nil {
			return
		}
		if t.course = machines.course; t.stages[0].step.Kind == result.Control && t.course.end != nil {
			t.usual = snapshot.UsualOf(t.course.start, t.course.end)
		}
		p.release(ctx, t, machines)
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
			if machines, err = t.variant.start(ctx, filepath.Join(p.options.Out, step.Folder), p.needsSnapshots(t)); err != nil {
				j = notKnown(err)
			}
		}
		if j.reason == "" {
			if machines.baseline, machines.allowed = p.baseline, p.options.Allow; t.forConfirm && t.variant.Diagnosis.Confirm.BeforeAction {
				p.confirm(ctx, t, machines, false)
			}
			j = machines.run(ctx, st)
		}
		if errors.Is(ctx.Err(), context.Canceled) { // interrupted, or the control did not hold
			return
		}
		if st.preliminary && st.passes(j) {
			continue
		}
		p.end(ctx, t, machines, st, step, j)
		if !t.passed() {
			return
		}
	}
	// A confirm script may write, so it runs only on a bed on which nothing is judged afterwards.
	if t.forConfirm || t.stages[0].setsBaseline && p.provesConfirm() && !t.variant.Diagnosis.Confirm.BeforeAction {
		p.confirm(ctx, t, machines, t.forConfirm)
	}
}

// needsSnapshots is true of a warm bed too, on which a later run judges a fix.
func (p *proof) needsSnapshots(t *trial) bool {
	return t.leaveRunning && p.options.WarmCache != nil || slices.ContainsFunc(t.stages, func(st stage) bool { return st.isCompared || st.answersForHarm() })
}

// begin announces the step that a stage belongs to.
func (p *proof) begin(t *trial, i int) result.Step {
	if t.forConfirm { // its steps announce themselves
		return p.confirmStep(t, true)
	}
	if t.stages[i].preliminary {
		i++
	}
	step := t.stages[i].step
	step.Started, step.Folder = time.Now(), p.folderOf(t)
	p.observer.Began(step)
	return step
}

func (p *proof) folderOf(t *trial) string { return path.Join(p.name, p.options.Attempt, t.folder) }

func (p *proof) end(ctx context.Context, t *trial, machines *session, st stage, step result.Step, j judgement) {
	if st.preliminary {
		step.Kind, step.Name, step.Source = result.Failure, "again, for: "+step.Name, ""
		step.Commands, step.Caution = nil, ""
	}
	step.Held, step.Evidence, step.Seconds = st.passes(j), j.evidence, seconds(time.Since(step.Started))
	step.Signature, step.Broke = st.symptom.Signature.Line, j.broke
	if step.Changes = j.changes; j.condition == healthy && (step.Kind == result.Fix || step.Kind == result.Failure) {
		step.Checked = j.checked
	}
	verdict := result.Proven
	if !step.Held {
		verdict, step.Message = p.explain(st, j)
		step.MendedAsExpected = verdict == result.Mended && p.options.ExpectMended
	} else if step.Kind == result.BadFix {
		step.Evidence = joinLines("refused, since "+j.reason, step.Evidence)
	}
	t.outcomes = append(t.outcomes, outcome{step: step, verdict: verdict, essential: st.isControlOrFailure() && !st.preliminary, judgement: j})
	p.observer.Ended(step)
	if (!step.Held && verdict != result.Mended || p.options.Diagnosis && st.isControlOrFailure()) && machines != nil {
		if err := machines.SaveLogs(context.WithoutCancel(ctx)); err != nil {
			p.observer.Note("some logs could not be saved: " + err.Error())
		}
	}
}

// release keeps or removes a bed. Failing at either leaves the verdict as it is, since that is still true.
func (p *proof) release(ctx context.Context, t *trial, machines *session) {
	switch {
	case !t.leaveRunning || ctx.Err() != nil:
	case p.options.WarmCache != nil && t.passed():
		if p.leaveErr = p.cacheBed(ctx, t, machines); p.leaveErr == nil {
			p.observer.Note("the bed is paused for the next `kuberepro run " + p.name + " --warm`")
			return
		}
	case p.options.WarmCache == nil:
		directions, err := machines.Keep(ctx, workspace.Kept{Scenario: p.name, Catalog: t.variant.Catalog, Before: machines.before})
		if err == nil {
			p.observer.Note(directions)
			return
		}
		p.leaveErr = fmt.Errorf("keeping the bed: %w", err)
		p.observer.Note(p.leaveErr.Error())
	}
	if err := machines.Remove(ctx); err != nil {
		p.observer.Note(err.Error())
	}
}

func seconds(d time.Duration) float64 { return math.Round(d.Seconds()*10) / 10 }
