package proof

import (
	"cmp"
	"fmt"
	"slices"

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
	case kind == result.BadFix && j.symptom == symptomShows:
		return result.NotReproduced, "it is a non-fix, since " + j.reason
	case kind == result.BadFix:
		return result.Error, "whether it hides the symptom could not be seen: " + j.reason
	case kind == result.Failure && p.options.ExpectMended && len(j.broke) > 0:
		return result.FixFailed, j.reason
	case j.condition == unhealthy:
		return result.NotReproduced, "not the stated failure: " + j.reason
	case st.onlyWaits():
		return result.NonFixWorked, "the failure ends by itself, so nothing shows that the fix is what cured it"
	case kind == result.NonFix:
		return result.NonFixWorked, "the advice cured it"
	case st.preliminary:
		return result.Flaky, "the trigger broke an earlier bed, but this one is healthy"
	}
	return result.Mended, "healthy even with the trigger"
}

// conclude lists the steps in the proof's order, and takes the verdict from the first that failed. A finding outranks
// an earlier error only once the control and the failure have passed.
func (p *proof) conclude(r *result.Result, trials []*trial) {
	var steps, confirms []outcome
	for _, t := range trials {
		steps, confirms = append(steps, t.outcomes...), append(confirms, t.confirmed...)
	}
	var failed *outcome
	for _, o := range slices.Concat(steps, confirms) {
		r.Steps = append(r.Steps, o.step)
		r.Caveats = union(r.Caveats, o.stepCaveats())
		if o.step.Kind == result.Failure {
			r.Failure = cmp.Or(r.Failure, o.failure)
		}
		if !o.step.Held && (failed == nil || failed.verdict == result.Error && o.verdict != result.Error && !failed.essential) {
			failed = &o
		}
	}
	switch {
	case failed != nil:
		r.Verdict, r.Message = failed.verdict, fmt.Sprintf("%s (%s): %s", failed.step.Kind, failed.step.Name, failed.step.Message)
	case len(steps) == 0 || slices.ContainsFunc(trials, func(t *trial) bool { return !t.finished() }):
		r.Verdict, r.Message = result.Error, "the proof ended before all its steps had run"
	case p.options.ExpectMended:
		r.Verdict, r.Message = result.FixFailed, "expected to be mended, but the failure still shows"
	default:
		r.Verdict = result.Proven
	}
}

func (o outcome) stepCaveats() (caveats []string) {
	if o.step.Kind == result.Fix {
		return o.caveats
	} else if o.step.Kind != result.Control {
		return nil
	}
	if o.excused {
		caveats = append(caveats, "The check fails without the trigger too, so the beds without it show only that the action succeeds.")
	}
	for _, program := range o.restarting {
		caveats = append(caveats, fmt.Sprintf("Even without the trigger, %s keeps restarting, so its restarts count against no step.", program))
	}
	return caveats
}
