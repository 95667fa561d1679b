package format

import (
	"time"

	"go.yaml.in/yaml/v3"
)

// Script is bash, which stops at its first failure. Give run or file.
type Script struct {
	// Where it runs, as root: node1, node2 and so on, or all. The default is the console, in /work.
	Node string `yaml:"node,omitempty"`
	// The script itself.
	Run string `yaml:"run,omitempty"`
	// The script's file, in the scenario's folder.
	File string `yaml:"file,omitempty"`
}

// Step has exactly one of run, file, set, unset, reboot, wait, use, kubespray and render.
type Step struct {
	Script `yaml:",inline"`
	// Where readers of a fix type the script, such as "each control plane node". It follows the word "on".
	Where string `yaml:"where,omitempty"`
	// What readers of a fix do in place of this script, if it plays the part of something that the bed lacks. They are shown only this.
	StandsFor string `yaml:"standsFor,omitempty"`
	// Also run the script whenever its node boots, for a mount or a rule that a real reboot would not cure.
	EveryBoot bool `yaml:"everyBoot,omitempty"`
	// Gives variables their values.
	Set map[string]Value `yaml:"set,omitempty"`
	// Takes variables back to their defaults.
	Unset []string `yaml:"unset,omitempty"`
	// Reboots this node, or all in turn, and waits for it.
	Reboot string `yaml:"reboot,omitempty"`
	// Waits until a check holds.
	Wait *Wait `yaml:"wait,omitempty"`
	// The name of a step that one of the bed's presets has.
	Use string `yaml:"use,omitempty"`
	// Runs a part of Kubespray, with the variables as extra variables.
	Kubespray *Play `yaml:"kubespray,omitempty"`
	// Renders a checkout's roles/…/templates/… for node1 into /work/rendered, with its defaults and the variables.
	Render string `yaml:"render,omitempty"`
}

// Wait is a check with a deadline.
type Wait struct {
	Check `yaml:",inline"`
	// How long to wait before the step fails. The default is 3m.
	Within time.Duration `yaml:"within,omitempty"`
}

// Value is any YAML.
type Value = yaml.Node

// Play is one run of ansible-playbook.
type Play struct {
	// The short playbook that runs when the user gives no checkout, as a path from /work. Without it, one is needed.
	StandIn string `yaml:"standIn,omitempty"`
	// The playbook that runs with --base kubespray=DIR, as a path from the checkout's top.
	Playbook string `yaml:"playbook,omitempty"`
	// The tags to run of that playbook.
	Tags []string `yaml:"tags,omitempty"`
	// More arguments for that playbook.
	Arguments []string `yaml:"arguments,omitempty"`
}

// Check looks at the bed. Give a script with prints or succeeds, or pods, or use.
type Check struct {
	// The name of a check that one of the bed's presets has, in place of all other keys.
	Use string `yaml:"use,omitempty"`
	// What is looked at, in a few words.
	What   string `yaml:"what,omitempty"`
	Script `yaml:",inline"`
	// The script's whole output when the check holds. The script must exit 0 whenever it could look.
	Prints *string `yaml:"prints,omitempty"`
	// In place of prints: the check holds when the script exits 0. An exit code above 125 is an error.
	Succeeds bool `yaml:"succeeds,omitempty"`
	// Counts pods, in place of a script.
	Pods *PodCount `yaml:"pods,omitempty"`
}

// Keep is a check that no fix may break.
type Keep struct {
	Check `yaml:",inline"`
	// In place of prints: the script must print something, and the same after the fix as before.
	Unchanged bool `yaml:"unchanged,omitempty"`
}

// Pods are chosen by namespace and labels.
type Pods struct {
	// Their namespace.
	Namespace string `yaml:"namespace"`
	// Their labels, as for kubectl --selector.
	Selector string `yaml:"selector"`
}

// PodCount holds when there are exactly so many pods, all in that state. Give ready or running.
type PodCount struct {
	Pods `yaml:",inline"`
	// How many are Ready.
	Ready int `yaml:"ready,omitempty"`
	// How many have every container running.
	Running int `yaml:"running,omitempty"`
}

// Log has exactly one of journal, pods, run and file. What a script prints counts as true now, unless it is timestamped.
type Log struct {
	Script `yaml:",inline"`
	// Says that the script prints lines that start with an RFC 3339 time, so that old ones can be left out.
	Timestamped bool `yaml:"timestamped,omitempty"`
	// A systemd unit on the node.
	Journal string `yaml:"journal,omitempty"`
	// Pods to read.
	Pods *PodLog `yaml:"pods,omitempty"`
	// Keeps only the lines that have this text.
	Containing string `yaml:"containing,omitempty"`
}

// PodLog is something that pods say, or that is said of them.
type PodLog struct {
	Pods `yaml:",inline"`
	// log: their output. crashes: failing containers' last words. warnings: their events. unschedulable: the scheduler's reason.
	Read string `yaml:"read" jsonschema:"enum=log,enum=crashes,enum=warnings,enum=unschedulable"`
}
