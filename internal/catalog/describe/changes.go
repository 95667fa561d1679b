package describe

import (
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Change is a fix, a non-fix or a bad fix.
type Change struct {
	result.Advice
	// Symptom is how the failure shows after a non-fix, if not as before.
	Symptom string
}

// Changes lists a scenario's fixes, then its non-fixes, then its bad fixes.
func Changes(s scenario.Scenario) []Change {
	var changes []Change
	for _, advice := range result.AdviceOf(s) {
		changes = append(changes, Change{Advice: advice})
	}
	for i, advice := range s.NonFixes {
		if advice.Symptom.Stated() {
			changes[len(s.Fixes)+i].Symptom = Symptom(advice.Symptom)
		}
	}
	return changes
}

// Heading says what kind of change it is, and names it.
func (c Change) Heading() string {
	switch c.Kind {
	case result.Fix:
		return "Fix: " + c.Name + " [" + c.Source + "]"
	case result.NonFix:
		return "Does not help: " + c.Name
	}
	return "Bad fix: " + c.Name
}

// Note is what to know before typing its commands: whom a fix is for and its caution, or what is wrong with any other change.
func (c Change) Note() string {
	note := c.Why
	if c.Kind == result.BadFix {
		note = "It makes the error go away, but " + c.Why
	}
	if c.For != "" {
		note += "For " + c.For + ". "
	}
	if c.Caution != "" {
		note += "Caution: " + c.Caution
	}
	return strings.TrimSpace(note)
}
