package proof

import (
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
	// afterFailure says that the bed has been seen broken, and that the change is a try at a cure.
	afterFailure bool
	// preliminary marks the failure that a later step starts from. It is listed only if it does not hold.
	preliminary bool
	// excusesHealth asks only that the action succeeds, since the health check may need the trigger.
	excusesHealth bool
}

// holds reports whether a bed is as the stage wants it. A bad fix must hide the symptom, and still be refused.
func (st stage) holds(j judgement) bool {
	return j.condition == st.want && (st.want != unhealthy || j.symptom == gone)
}

// founds reports whether the stage is the control or the failure, on which all later ones rest.
func (st stage) founds() bool {
	return st.step.Kind == result.Control || st.step.Kind == result.Failure
}

// answersForHarm reports whether what the stage's own work destroys is a finding about a fix or a candidate.
func (st stage) answersForHarm() bool {
	return st.step.Kind == result.Fix || st.step.Kind == result.BadFix
}

// judgesAFix reports whether the bed is watched as one that should become healthy after it was broken.
func (st stage) judgesAFix() bool { return st.afterFailure && st.want != broken }
