package proof

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// control is nil for a fault in the defaults.
func (v *variant) control() *trial {
	if v.Trigger == nil {
		return nil
	}
	step := result.Step{Kind: result.Control, Name: "without the trigger"}
	st := stage{step: step, symptom: v.Symptom, want: healthy, excusesHealth: v.Health.MayNeedTrigger, setsBaseline: true}
	return &trial{folder: "control", variant: v, stages: []stage{st}}
}

// condition names the circumstances in which the fault shows.
func (v *variant) condition() string {
	if v.Trigger == nil {
		return "with the defaults"
	}
	return "with the trigger"
}

func (v *variant) failure() stage {
	step := result.Step{Kind: result.Failure, Name: v.condition()}
	return stage{step: step, change: v.Trigger, symptom: v.Symptom, want: broken}
}

func (v *variant) fix(fix scenario.Fix) stage {
	step := result.Step{Kind: result.Fix, Name: fix.Name, Source: string(fix.Source), Commands: fix.Commands, Caution: fix.Warning()}
	return stage{step: step, change: fix.Apply, symptom: v.Symptom, want: healthy, afterFailure: true}
}

// lasting makes a cure outlast a reboot: the user's always, and the scenario's own under --full.
func (p *proof) lasting(st stage, temporary bool) stage {
	if !temporary && (p.options.Full || st.step.Source == yours) {
		st.reboot = p.rebootControl
	}
	return st
}

func (v *variant) badFix(bad scenario.BadFix) stage {
	step := result.Step{Kind: result.BadFix, Name: bad.Name}
	return stage{step: step, change: bad.Apply, symptom: v.Symptom, want: unhealthy, afterFailure: true}
}

// leastNonFixWait lets a server notice a change even where the fixes worked at once.
const leastNonFixWait = 3 * time.Second

func (v *variant) nonFix(advice scenario.NonFix, slowestRecovery time.Duration) stage {
	st := stage{
		step:   result.Step{Kind: result.NonFix, Name: advice.Name},
		change: advice.Apply, symptom: v.Symptom, want: broken, afterFailure: true,
		// Advice that works slowly must not pass for a non-fix.
		notBefore: min(max(2*slowestRecovery, timescale.Of(leastNonFixWait)), timescale.Of(v.Health.Within)),
	}
	if advice.Symptom.Stated() {
		st.symptom = advice.Symptom
	}
	return st
}

// candidateTrials judge a tree or an image as the fix: it must cure those who have the fault, and not harm the rest.
func (p *proof) candidateTrials(control *trial, broken course) []*trial {
	v, name := p.candidate, "candidate "+strings.Join(slices.Sorted(maps.Keys(p.options.Candidate)), " and ")
	try := func(folder, how string, change scenario.Step) *trial {
		st := v.fix(scenario.Fix{Name: name + ", " + how, Source: yours, Apply: change})
		st.afterFailure = false
		return &trial{folder: folder, variant: v, stages: []stage{st}}
	}
	cure := try("candidate", v.condition(), v.Trigger)
	if cure.stages[0].base = broken; control == nil {
		return []*trial{cure}
	}
	harmless := try("candidate-control", "without the trigger", nil)
	harmless.stages[0].excusesHealth = control.outcomes[0].excused
	return []*trial{cure, harmless}
}

// afterFailure tries a stage on a new bed that is first seen broken, since nothing can undo an earlier fix.
func (v *variant) afterFailure(folder string, st stage) *trial {
	failure := v.failure()
	failure.preliminary = true
	return &trial{folder: folder, variant: v, stages: []stage{failure, st}}
}

// mainTrial is the failure, followed by the fix that its bed can take.
func (p *proof) mainTrial() *trial {
	t := &trial{folder: "failure", variant: p.base, stages: []stage{p.base.failure()}, leaveRunning: p.options.Keep}
	switch own := p.options.Own; {
	case p.options.ExpectMended:
	case p.candidate != nil:
		t.stages[0].isCompared = true
	case own.Given():
		t.stages = append(t.stages, p.lasting(p.base.fix(scenario.Fix{Name: own.name(), Source: yours, Apply: own.apply}), own.Temporary))
	case len(p.base.Fixes) > 0:
		t.stages = append(t.stages, p.lasting(p.base.fix(p.base.Fixes[0]), p.base.Fixes[0].Temporary))
	}
	return t
}

// laterTrials are those that mean something only once the control and the failure have held.
func (p *proof) laterTrials(control, main *trial, slowestRecovery time.Duration) []*trial {
	var trials []*trial
	if p.candidate != nil {
		trials = p.candidateTrials(control, main.course)
	}
	if p.provesConfirm() {
		trials = append(trials, p.base.confirmTrial())
	}
	if !p.options.Full || p.options.ExpectMended {
		return trials
	}
	v := p.base
	if p.candidate == nil && !p.options.Own.Given() && len(v.Fixes) > 0 {
		for i, fix := range v.Fixes[1:] {
			trials = append(trials, v.afterFailure(fmt.Sprint("fix-", i+2), p.lasting(v.fix(fix), fix.Temporary)))
		}
	}
	for i, advice := range v.NonFixes {
		trials = append(trials, v.afterFailure(fmt.Sprint("non-fix-", i+1), v.nonFix(advice, slowestRecovery)))
	}
	for i, bad := range v.BadFixes {
		trials = append(trials, v.afterFailure(fmt.Sprint("bad-fix-", i+1), p.lasting(v.badFix(bad), false)))
	}
	return trials
}

// waitingTrial shows that time and repetition alone are no cure. It is nil unless a fix needed the action repeated.
func (v *variant) waitingTrial(trials []*trial) *trial {
	var slowest time.Duration
	runs := 1
	for _, t := range trials {
		for _, o := range t.outcomes {
			if o.step.Kind == result.Fix && o.step.Held && o.runs > 1 {
				slowest, runs = max(slowest, o.took), max(runs, o.runs)
			}
		}
	}
	if runs == 1 {
		return nil
	}
	st := v.nonFix(scenario.NonFix{Name: "only wait and repeat the action"}, slowest)
	st.leastRuns = runs
	return v.afterFailure(fmt.Sprint("non-fix-", len(v.NonFixes)+1), st)
}
