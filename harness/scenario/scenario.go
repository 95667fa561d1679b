// Package scenario is the model of one bug report: what causes the failure, how it shows, and what does and
// does not cure it.
package scenario

import (
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// Scenario is one report, stated so that it can be proven.
type Scenario struct {
	Name    string // lower-case words joined by hyphens
	Title   string
	Report  string // its URL
	Cause   string
	Project string // a label, such as "kubespray"
	Bed     bed.Spec
	// Kubernetes holds the versions that it applies to.
	Kubernetes Versions

	// Setup prepares every bed, the control's too. It may be nil.
	Setup Step
	// Trigger is the configuration that the report had. It is all that the control lacks.
	Trigger Step
	// Action is what the reporter ran. It runs again after every change. If it returns a *bed.ExitError,
	// that is an observation: the bed is not healthy, and the output may hold the signature.
	Action  Step
	Symptom Symptom
	Health  Health

	// Fixes starts with the documented one.
	Fixes    []Fix
	NonFixes []NonFix

	Diagnosis Diagnosis

	// Variables are what --set can change.
	Variables []Variable
	// Components are what --base and --candidate can replace, besides the Go modules in the bed.
	Components []Component
	// StandIns lists each part that is not the report's, and each departure from the report.
	StandIns []string
}

// Labels returns the labels that select the scenario: its project and its kind of bed.
func (s Scenario) Labels() []string {
	return slices.DeleteFunc([]string{s.Project, string(s.Bed.Kind)}, func(label string) bool { return label == "" })
}

// Source says where a fix comes from.
type Source string

// The sources of a fix.
const (
	Confirmed Source = "confirmed" // someone in the thread says that it worked
	Suggested Source = "suggested" // advised in the thread, but not confirmed there
	Ours      Source = "ours"      // not from the thread
)

// Fix is a change that cures the failure.
type Fix struct {
	Name   string
	Source Source
	Apply  Step
}

// NonFix is advice that does not cure the failure.
type NonFix struct {
	Name  string
	Apply Step
	// Symptom is how the failure shows afterwards, if not as before.
	Symptom Symptom
}

// Variable is a key of vars.yaml on the console. Dots in its name nest it, as in Helm's values.
type Variable struct {
	Name string
	Help string
}

// Component is a program under test that is not a Go module, and so has no pinned version.
type Component struct {
	Name string
	// Use returns the scenario as it runs on the user's checkout in dir.
	Use func(s Scenario, dir string) (Scenario, error)
}
