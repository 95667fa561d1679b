package scenario

import "slices"

// Diagnosis is how `kuberepro diagnose` knows the failure in someone else's log. It compares letters and digits,
// so spacing, quoting and case do not matter.
type Diagnosis struct {
	// Clues stand in for a signature that is too wide, or that only a bed prints. Any one is enough.
	Clues []Clue
	// Possible holds clues that other causes give too. A match by one of these urges no fix.
	Possible []Clue
	// LeadsTo names the consequences of this cause, such as api-refused.
	LeadsTo []string
	Confirm Confirm
	// TellApart says how to tell this cause from the others that give the same message.
	TellApart string
}

// Clue is text that gives a failure away.
type Clue struct {
	// Line holds fragments that follow each other closely. The first starts with four letters or more.
	// A * in a fragment stands for the rest of a name.
	Line []string
	// With and Without hold text that the same log has, and does not have, anywhere.
	With, Without []string
}

// AllNodes stands for every node of a bed.
const AllNodes = "all"

// Confirm is a script that only reads, and tells whether a system has this cause.
type Confirm struct {
	// Node is the one that has the cause, or AllNodes. Run runs there as root, or on the console if Node is empty.
	Node, Run string
	// Where says in words where readers type it, if not on the failing node.
	Where string
	// Shows is text that Run prints, whatever its exit code, only where the cause is.
	Shows string
	// BeforeAction has the control asked before its action, which leaves the cause behind even on a sound system.
	BeforeAction bool
}

// Clues returns the clues that make a match sure: the scenario's own, or else its signature, unless that is only possible.
// A scenario that needs a checkout has only its own, since it may be the long form of another.
func (s Scenario) Clues() []Clue {
	signature := s.Symptom.Signature
	onlyPossible := slices.ContainsFunc(s.Diagnosis.Possible, func(c Clue) bool { return slices.Equal(c.Line, signature.Line) })
	if len(s.Diagnosis.Clues) == 0 && len(signature.Line) > 0 && !onlyPossible && len(s.Needs()) == 0 {
		return []Clue{{Line: signature.Line, Without: signature.Absent}}
	}
	return s.Diagnosis.Clues
}
