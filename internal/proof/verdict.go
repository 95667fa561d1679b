package proof

import (
	"fmt"

	"github.com/kuberepro/kuberepro/harness/result"
)

// explain gives the verdict and the message for a stage whose bed is not in the wanted condition.
func (p *proof) explain(st stage, j judgement) (result.Verdict, string) {
	switch kind := st.step.Kind; {
	case j.condition == unknown:
		return result.Error, j.reason
	case kind == result.Control:
		return result.ControlFailed, j.reason
	case kind == result.Fix:
		return result.FixFailed, j.reason
	case kind == result.BadFix && j.condition == healthy:
		return result.NonFixWorked, "every check passed, so a fix like this one would be called proven"
	case kind == result.BadFix && j.symptom == shows:
		return result.NotReproduced, "it is a non-fix, since " + j.reason
	case kind == result.BadFix:
		return result.Error, "whether it hides the symptom could not be seen: " + j.reason
	case j.condition == unhealthy:
		return result.NotReproduced, "not the stated failure: " + j.reason
	case kind == result.NonFix:
		return result.NonFixWorked, "the advice cured it"
	case st.preliminary:
		return result.Flaky, "the trigger broke an earlier bed, but this one is healthy"
	}
	return result.Mended, "healthy even with the trigger"
}

// conclude lists the steps in the proof's order, and takes the verdict from the first that did not hold.
// A finding outranks an earlier error only once the control and the failure have held.
func (p *proof) conclude(r *result.Result, trials []*trial) {
	r.Verdict = result.Proven
	founded := true
	add := func(o outcome) {
		r.Steps = append(r.Steps, o.step)
		outranks := r.Verdict == result.Error && founded && o.verdict != result.Error
		if !o.step.Held && (r.Verdict == result.Proven || outranks) {
			r.Verdict, r.Message = o.verdict, fmt.Sprintf("%s (%s): %s", o.step.Kind, o.step.Name, o.step.Message)
		}
	}
	for _, t := range trials {
		for i, o := range t.outcomes {
			add(o)
			if !o.step.Held && (t.folder == "control" || t.folder == "failure") && i == 0 {
				founded = false
			}
			if o.excused && o.step.Kind == result.Control {
				r.Caveats = append(r.Caveats, "The check fails without the trigger too, so the beds without it show only that the action succeeds.")
			}
		}
	}
	for _, t := range trials {
		if t.confirmed != nil {
			add(*t.confirmed)
		}
	}
	if p.options.ExpectMended && r.Verdict == result.Proven {
		r.Verdict, r.Message = result.FixFailed, "expected to be mended, but the failure still shows"
	}
}
