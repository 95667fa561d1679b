package proof

import (
	"context"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// stage is a change, the action, and the condition that the bed must then be in.
type stage struct {
	step    result.Step
	change  scenario.Step // may be nil
	symptom scenario.Symptom
	want    condition
	// notBefore is how long the change gets to take effect before the bed can be called broken.
	notBefore time.Duration
	// leastRuns is how often the action must fail before the bed can be called broken.
	leastRuns int
	// afterFailure says that the bed has been seen broken, and that the change is a try at a cure.
	afterFailure bool
	// preliminary marks the failure that a later step starts from. It is listed only if it does not hold.
	preliminary bool
	// excusesHealth asks only that the action succeeds, since the health check may need the trigger.
	excusesHealth bool
	// setsBaseline marks the control of a scenario that has a trigger.
	setsBaseline bool
	// isCompared marks a control or a failure whose snapshots other beds are compared with.
	isCompared bool
	// base is the broken bed that a candidate's is compared with. If it is empty, the control is.
	base course
	// reboot is nil unless the cure must outlast a reboot. It gives the control's health after one.
	reboot func(ctx context.Context, nodes []string) judgement
}

// passes reports whether a bed is as the stage wants it. A bad fix must hide the symptom, and still be refused.
func (st stage) passes(j judgement) bool {
	if st.onlyWaits() {
		return j.condition == broken || j.condition == unhealthy
	}
	return j.condition == st.want && (st.want != unhealthy || j.symptom == symptomGone)
}

// onlyWaits reports whether the stage shows that repeating the action is no cure.
func (st stage) onlyWaits() bool { return st.leastRuns > 0 }

func (st stage) isControlOrFailure() bool {
	return st.step.Kind == result.Control || st.step.Kind == result.Failure
}

// answersForHarm reports whether what the stage's own work destroys is a finding about a fix or a candidate.
func (st stage) answersForHarm() bool {
	return st.step.Kind == result.Fix || st.step.Kind == result.BadFix
}

// judgesAFix reports whether the bed is watched as one that should become healthy after it was broken.
func (st stage) judgesAFix() bool { return st.afterFailure && st.want != broken }
