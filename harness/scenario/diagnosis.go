package scenario

// Diagnosis is how `kuberepro diagnose` knows the failure in someone else's log. It compares letters and digits,
// so spacing, quoting and case do not matter.
type Diagnosis struct {
	// Clues stand in for a signature that is too wide, or that only a bed prints. Any one is enough.
	Clues []Clue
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

// Clues returns the scenario's clues, or else its signature as one.
func (s Scenario) Clues() []Clue {
	if signature := s.Symptom.Signature; len(s.Diagnosis.Clues) == 0 && len(signature.Line) > 0 {
		return []Clue{{Line: signature.Line, Without: signature.Absent}}
	}
	return s.Diagnosis.Clues
}
