// Package result is what a proof finds, in the form that results.json stores.
package result

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Verdict is the outcome of a scenario.
type Verdict string

// The verdicts. docs/results.md explains each.
const (
	Proven        Verdict = "proven"
	Mended        Verdict = "mended"
	NotApplicable Verdict = "not-applicable"
	ControlFailed Verdict = "control-failed"
	NotReproduced Verdict = "not-reproduced"
	FixFailed     Verdict = "fix-failed"
	NonFixWorked  Verdict = "non-fix-worked"
	Flaky         Verdict = "flaky"
	Error         Verdict = "error"
	Skipped       Verdict = "skipped"
)

// Kind is a step's part in the proof.
type Kind string

// The kinds of step.
const (
	Control Kind = "control"
	Failure Kind = "failure"
	Fix     Kind = "fix"
	NonFix  Kind = "non-fix"
	BadFix  Kind = "bad-fix"
	Confirm Kind = "confirm"
)

// Run is the content of results.json. It may gain fields, and never loses one that docs/results.md names.
type Run struct {
	Version   int       `json:"version"`
	Tool      string    `json:"tool"`
	Started   time.Time `json:"started"`
	Scenarios []Result  `json:"scenarios"`
	// Shard is set if this is only a part of a run.
	Shard *Shard `json:"shard,omitempty"`
}

// Shard says which part of a run a file holds.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Run tells this run's shards from another's. It is KUBEREPRO_RUN_ID.
	Run string `json:"run,omitempty"`
	// Selected names the scenarios of all the shards.
	Selected []string `json:"selected"`
}

// Result is the outcome of one scenario.
type Result struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// Accepted says that the verdict is one that the run asked for, so it does not fail the run.
	Accepted bool `json:"accepted"`
	// Message says why the verdict is not proven.
	Message string `json:"message,omitempty"`
	// Failure says how the base failed, where the scenario has no signature that would.
	Failure string  `json:"failure,omitempty"`
	Seconds float64 `json:"seconds"`
	Steps   []Step  `json:"steps"`
	// Repeats holds each attempt of a scenario that was repeated. Steps are then those of the first attempt
	// that was not accepted, or else of the first.
	Repeats []Repeat `json:"repeats,omitempty"`

	Title  string `json:"title"`
	Report string `json:"report"`
	Cause  string `json:"cause"`
	// Advice describes every fix, non-fix and bad fix that the scenario has, tried in this run or not.
	Advice []Advice `json:"advice,omitempty"`
	// Catalog is the user's folder that the scenario comes from. It is empty for a shipped one.
	Catalog  string   `json:"catalog,omitempty"`
	Real     []Part   `json:"real,omitempty"`
	StandIns []string `json:"standIns,omitempty"`
	Inputs   []Input  `json:"inputs,omitempty"`
	// Caveats are the departures that can change the verdict.
	Caveats []string `json:"caveats,omitempty"`
	// Kubernetes is the version that --kubernetes chose, if not the default.
	Kubernetes string `json:"kubernetes,omitempty"`
	// OwnFix says that the user's script or settings were judged in place of the shipped fixes.
	OwnFix bool `json:"ownFix,omitempty"`
	// Flags are those that changed what the proof asks: --full, --diagnosis, --expect mended, --allow and --temporary.
	Flags []string `json:"flags,omitempty"`
}

// Advice is a fix, a non-fix or a bad fix, as its readers get it.
type Advice struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Source string `json:"source,omitempty"`
	// For names the installations that a fix's commands suit.
	For string `json:"for,omitempty"`
	// Caution is the price of a fix.
	Caution string `json:"caution,omitempty"`
	// Why says why a non-fix does not help. For a bad fix, it completes "makes the error go away, but".
	Why      string             `json:"why,omitempty"`
	Commands []scenario.Command `json:"commands,omitempty"`
}

// Repeat is one attempt at a scenario.
type Repeat struct {
	Verdict Verdict `json:"verdict"`
	Message string  `json:"message,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Step is one step of a proof.
type Step struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Source says where a fix comes from: confirmed, suggested, ours, or yours for the user's own.
	Source  string    `json:"source,omitempty"`
	Held    bool      `json:"held"`
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// MendedAsExpected marks a failure step that found a healthy bed, in a run that expected one. Held is then false.
	MendedAsExpected bool `json:"mendedAsExpected,omitempty"`
	// Message says why Held is false.
	Message string `json:"message,omitempty"`
	// Broke names each keep and each standing rule that the step's change broke, and is "reboot" for a cure that does not outlast one.
	Broke []string `json:"broke,omitempty"`
	// Checked is all that a healthy bed was seen to pass, after a fix or on a mended tree.
	Checked []string `json:"checked,omitempty"`
	// Changes is how a fix or a candidate changed the bed, less what the control does by itself.
	Changes []Change `json:"changes,omitempty"`
	// Commands and Caution are those of the step's advice.
	Commands []scenario.Command `json:"commands,omitempty"`
	Caution  string             `json:"caution,omitempty"`
	// Evidence is the lines that matched and what the health check saw.
	Evidence string `json:"evidence"`
	// Signature is the one that the step looked for.
	Signature []string `json:"signature,omitempty"`
	// Folder holds the step's transcript and logs, and is relative to results.json.
	Folder string `json:"folder,omitempty"`
}

// Passed reports whether the step ended as the run expected.
func (s Step) Passed() bool { return s.Held || s.MendedAsExpected }

// Part is a real program in the bed.
type Part struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Input is a tree or an image that the user gave.
type Input struct {
	Role      string `json:"role"` // base or candidate
	Component string `json:"component"`
	Dir       string `json:"dir,omitempty"`
	Revision  string `json:"revision,omitempty"` // as the user typed it after the @
	Ref       string `json:"ref,omitempty"`      // the branch or tag that is checked out, if no Revision was given
	Commit    string `json:"commit,omitempty"`
	Modified  bool   `json:"modified,omitempty"` // the tree differs from Commit
	Image     string `json:"image,omitempty"`
	ImageID   string `json:"imageID,omitempty"`
}
