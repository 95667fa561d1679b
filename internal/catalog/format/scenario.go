// Package format is the file format of scenarios and presets. Its comments are the descriptions in the JSON Schema,
// and a key without omitempty is required.
package format

import "time"

// Version is the apiVersion that this release reads.
const Version = "kuberepro.io/v1"

// SchemaID marks the JSON Schema of this format.
const SchemaID = "urn:kuberepro:scenario"

// Scenario is one bug report, stated so that it can be proven. The name of its folder is its name.
type Scenario struct {
	// The version of this format.
	APIVersion string `yaml:"apiVersion" jsonschema:"enum=kuberepro.io/v1"`
	// What fails, in one line.
	Title string `yaml:"title"`
	// The report's URL. Only a scenario that needs a checkout may lack it.
	Report string `yaml:"report,omitempty"`
	// Why it fails.
	Cause string `yaml:"cause"`
	// A label, such as etcd. The default is the name of the folder above the scenario's, inside the catalog.
	Project string `yaml:"project,omitempty"`
	// The versions of Kubernetes that have the fault. The default is all.
	Kubernetes Versions `yaml:"kubernetes,omitempty"`
	// The commits that end the fault, for a scenario that needs a checkout.
	Checkout Commits `yaml:"checkout,omitempty"`
	// The machines that it runs on. The other files of the scenario's folder are copied to /work on the console.
	Bed Bed `yaml:"bed"`

	// Prepares every bed, the control's too.
	Setup []Step `yaml:"setup,omitempty"`
	// What made the reporter's system differ from a sound one. It is all that the control lacks. A scenario that needs
	// a checkout has none if the fault is in the defaults.
	Trigger []Step `yaml:"trigger,omitempty"`
	// What the reporter ran. It runs again after every change.
	Action []Step `yaml:"action"`
	// The action as it is typed on a real system, which readers are told to repeat after a fix. For a kubespray step, the default runs its playbook.
	Rerun string `yaml:"rerun,omitempty"`
	// How the failure shows.
	Symptom Symptom `yaml:"symptom"`
	// What the reporter wanted.
	Health Health `yaml:"health"`
	// What no fix may destroy. Each must hold in the control and in the broken bed.
	Keeps []Keep `yaml:"keeps,omitempty"`
	// The losses that a cure needs, although a standing rule forbids them.
	Allows []Allowance `yaml:"allows,omitempty"`

	// Changes that cure it, the documented one first. A scenario that needs a checkout may leave that to --candidate.
	Fixes []Fix `yaml:"fixes,omitempty"`
	// Advice that leaves it broken.
	NonFixes []NonFix `yaml:"nonFixes,omitempty"`
	// Changes that make the error go away, and that health or keeps must refuse.
	BadFixes []BadFix `yaml:"badFixes,omitempty"`

	// How diagnose knows the failure in someone else's log.
	Diagnosis Diagnosis `yaml:"diagnosis,omitempty"`
	// The keys of /work/vars.yaml that steps and --set may change.
	Variables []Variable `yaml:"variables,omitempty"`
	// Each part that is not the report's, and each departure from the report.
	StandIns []string `yaml:"standIns,omitempty"`
}

// Versions are written as v1.33.
type Versions struct {
	// The scenario is not-applicable before this version.
	Since string `yaml:"since,omitempty"`
	// The scenario is not-applicable from this version on.
	Until string `yaml:"until,omitempty"`
	// From this version on, the expected verdict is mended.
	Mended string `yaml:"mended,omitempty"`
}

// Commits are hashes in the history of the checkout that a scenario needs.
type Commits struct {
	// The scenario is not-applicable on a checkout that has this commit.
	Until string `yaml:"until,omitempty"`
	// On a checkout that has this commit, the expected verdict is mended.
	Mended string `yaml:"mended,omitempty"`
}

// Symptom holds when every part that is given does.
type Symptom struct {
	// The signature: fragments that one line has, in this order. Only the real program may print it.
	Line []string `yaml:"line,omitempty"`
	// Text that no line has.
	Absent []string `yaml:"absent,omitempty"`
	// Where the program prints the signature. The default is the action's output.
	In *Log `yaml:"in,omitempty"`
	// How long it must hold without a break. Make it longer than a sound system takes to pass through that state.
	Lasts time.Duration `yaml:"lasts,omitempty"`
	// The stuck state, if the signature alone does not show it. It needs alive and lasts.
	State []Check `yaml:"state,omitempty"`
	// Lines by which a stuck program shows that it still runs.
	Alive *Log `yaml:"alive,omitempty"`
	// In place of all the above, for a wrong result with no message: the symptom is that the action or health fails.
	Unhealthy bool `yaml:"unhealthy,omitempty"`
	// With unhealthy: text that the failure must have, in the failing task's name or message, or in what the failing check saw.
	FailsWith string `yaml:"failsWith,omitempty"`
	// In place of all the above, for a scenario that only shows that a checkout works. It has no trigger and no fixes.
	None bool `yaml:"none,omitempty"`
}

// Health states the goal, and never one fix's way to it.
type Health struct {
	// The goal, in a few words.
	Means string `yaml:"means"`
	// The checks, which stop at the first that does not hold. With symptom.unhealthy there may be none.
	All []Check `yaml:"all,omitempty"`
	// Lets the checks ask for what the trigger brings. If they fail in the control, only the action must succeed there.
	MayNeedTrigger bool `yaml:"mayNeedTrigger,omitempty"`
	// For an early check: with the trigger, the action must stop at a task that says this. It needs symptom.unhealthy.
	Refuses string `yaml:"refuses,omitempty"`
	// How long after the action a sound system may take. The default is no time at all.
	Within time.Duration `yaml:"within,omitempty"`
	// A new piece of the same work, which fails if only the one failed step was done by hand.
	Fresh *Work `yaml:"fresh,omitempty"`
}

// Work starts once the bed is healthy. It must be repeatable, and leave the bed healthy.
type Work struct {
	// What must succeed, in a few words.
	Means string `yaml:"means"`
	// The work itself.
	Do []Step `yaml:"do"`
	// Checks that must then come to hold, within the health's time.
	All []Check `yaml:"all,omitempty"`
}

// Allowance is an exception to a standing rule.
type Allowance struct {
	// The rule.
	Rule string `yaml:"rule" jsonschema:"enum=data,enum=access,enum=verification"`
	// Text that kuberepro's sentence about the loss has, such as an object's name. Other losses still count.
	Only string `yaml:"only"`
	// Why a cure needs it.
	Why string `yaml:"why"`
}

// Change is what fixes, non-fixes and bad fixes share.
type Change struct {
	// What it does, in a few words.
	Name string `yaml:"name"`
	// The steps. Readers are shown those of a fix, so write them as an operator would type them.
	Apply []Step `yaml:"apply"`
	// Steps that only a bed needs afterwards, such as a wait. Readers are not shown these.
	Settle []Step `yaml:"settle,omitempty"`
}

// Fix cures the failure.
type Fix struct {
	Change `yaml:",inline"`
	// confirmed: someone in the thread says that it worked. suggested: it is advised there. ours: it is not from there.
	Source string `yaml:"source" jsonschema:"enum=confirmed,enum=suggested,enum=ours"`
	// The harm that it can do.
	Caution string `yaml:"caution,omitempty"`
	// The installations that its commands suit, such as "kubeadm and Kubespray". Its scripts then run in the home folder.
	For string `yaml:"for,omitempty"`
	// Says that it is not meant to outlast a reboot.
	Temporary bool `yaml:"temporary,omitempty"`
}

// NonFix leaves the bed broken.
type NonFix struct {
	Change `yaml:",inline"`
	// Why it does not help.
	Why string `yaml:"why,omitempty"`
	// How the failure shows afterwards, if not as before.
	Symptom *Symptom `yaml:"symptom,omitempty"`
}

// BadFix hides the symptom.
type BadFix struct {
	Change `yaml:",inline"`
	// Completes the sentence "It makes the error go away, but".
	Why string `yaml:"why"`
}

// Variable is a setting that the action reads with `vars get NAME`, and that playbooks get as an extra variable.
type Variable struct {
	// Use the real project's name. Dots nest it, as in Helm's values.
	Name string `yaml:"name"`
	// What it does, and its default.
	Help string `yaml:"help,omitempty"`
	// Its place on a real system, such as a file of Kubespray's inventory. It follows the word "in".
	Where string `yaml:"where,omitempty"`
}
