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

func (v *variant) control() *trial {
	step := result.Step{Kind: result.Control, Name: "without the trigger"}
	return &trial{folder: "control", variant: v, stages: []stage{{step: step, symptom: v.Symptom, want: healthy}}}
}

func (v *variant) failure() stage {
	step := result.Step{Kind: result.Failure, Name: "with the trigger"}
	return stage{step: step, change: v.Trigger, symptom: v.Symptom, want: broken}
}

func (v *variant) fix(name, source string, change scenario.Step) stage {
	step := result.Step{Kind: result.Fix, Name: name, Source: source}
	return stage{step: step, change: change, symptom: v.Symptom, want: healthy}
}

// afterFailure tries a stage on a new bed that is first seen broken, since nothing can undo an earlier fix.
func (v *variant) afterFailure(folder string, st stage) *trial {
	failure := v.failure()
	failure.preliminary = true
	return &trial{folder: folder, variant: v, stages: []stage{failure, st}}
}

// mainTrial is the failure, followed by the fix that its bed can take.
func (p *proof) mainTrial() *trial {
	t := &trial{folder: "failure", variant: p.base, stages: []stage{p.base.failure()}, keep: p.options.Keep}
	switch own := p.options.Own; {
	case p.options.ExpectMended || p.candidate != nil:
	case own.Given():
		t.stages = append(t.stages, p.base.fix(own.name(), yours, own.apply))
	default:
		documented := p.base.Fixes[0]
		t.stages = append(t.stages, p.base.fix(documented.Name, string(documented.Source), documented.Apply))
	}
	return t
}

// laterTrials are those that mean something only once the control and the failure have held.
func (p *proof) laterTrials(slowestRecovery time.Duration) []*trial {
	var trials []*trial
	if v := p.candidate; v != nil {
		name := "candidate " + strings.Join(slices.Sorted(maps.Keys(p.options.Candidate)), " and ") + ", with the trigger"
		trials = append(trials, &trial{folder: "candidate", variant: v, stages: []stage{v.fix(name, yours, v.Trigger)}})
	}
	if !p.options.Full || p.options.ExpectMended {
		return trials
	}
	v := p.base
	if p.candidate == nil && !p.options.Own.Given() {
		for i, fix := range v.Fixes[1:] {
			trials = append(trials, v.afterFailure(fmt.Sprint("fix-", i+2), v.fix(fix.Name, string(fix.Source), fix.Apply)))
		}
	}
	for i, advice := range v.NonFixes {
		st := stage{
			step: result.Step{Kind: result.NonFix, Name: advice.Name}, change: advice.Apply, symptom: v.Symptom, want: broken,
			// Advice that works slowly must not pass for a non-fix.
			notBefore: min(2*slowestRecovery, timescale.Of(v.Health.Within)),
		}
		if advice.Symptom.Stated() {
			st.symptom = advice.Symptom
		}
		trials = append(trials, v.afterFailure(fmt.Sprint("non-fix-", i+1), st))
	}
	return trials
}
