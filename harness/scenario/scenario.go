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
	// Checkout holds the commits that end the fault, in the history of the component that it needs.
	Checkout Commits

	// Setup prepares every bed, the control's too. It may be nil.
	Setup Step
	// Trigger is the configuration that the report had. It is all that the control lacks.
	// It is nil for a fault in the defaults of a required component, which has no control.
	Trigger Step
	// Action is what the reporter ran. It runs again after every change. If it returns a *bed.ExitError,
	// that is an observation: the bed is not healthy, and the output may hold the signature.
	Action  Step
	Symptom Symptom
	Health  Health
	// NoFault says that no failure is expected, so the proof is only that a bed is healthy. It needs an Unhealthy
	// symptom and no Trigger.
	NoFault bool
	// Keeps holds what no fix may destroy.
	Keeps []Keep
	// Allows holds the losses that a cure needs, although a standing rule forbids them.
	Allows []Allowance

	// Fixes starts with the documented one.
	Fixes    []Fix
	NonFixes []NonFix
	BadFixes []BadFix

	Diagnosis Diagnosis

	// Variables are what --set can change.
	Variables []Variable
	// Components are what --base and --candidate can replace, besides the Go modules in the bed.
	Components []Component
	// StandIns lists each part that is not the report's, and each departure from the report.
	StandIns []string
	// Caveats are the departures that can change a verdict, and so are shown right beside it.
	Caveats []string

	// Catalog is the folder, given with --catalog, that the scenario was read from.
	Catalog string
}

// Labels returns the labels that select the scenario: its project and its kind of bed.
func (s Scenario) Labels() []string {
	return slices.DeleteFunc([]string{s.Project, string(s.Bed.Kind)}, func(label string) bool { return label == "" })
}

// Needs names the components without which the scenario cannot run.
func (s Scenario) Needs() []string {
	var names []string
	for _, component := range s.Components {
		if component.Required {
			names = append(names, component.Name)
		}
	}
	return names
}

// Variable is a key of vars.yaml on the console. Dots in its name nest it, as in Helm's values.
type Variable struct {
	Name string
	Help string
	// Where is the variable's place on a real system, such as a file of Kubespray's inventory.
	Where string
}

// Component is a program under test that is not a Go module, and so has no pinned version.
type Component struct {
	Name string
	// Use returns the scenario as it runs on the user's checkout in dir.
	Use func(s Scenario, dir string) (Scenario, error)
	// Required says that nothing stands in for it, so the scenario runs only with --base.
	Required bool
	// Strict has Use make no allowance for a checkout that does not suit the bed.
	Strict bool
	// Version is that of the user's copy, once a Use that can read it has run.
	Version string
	// Replaces names the bed's own part that then does not run.
	Replaces string
	// Reads, if set, reports whether the checkout in dir has a variable, which --set may then change.
	Reads func(dir, variable string) bool
}
