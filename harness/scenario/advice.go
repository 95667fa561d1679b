package scenario

import "strings"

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
	// Commands are what Apply does, for readers to type.
	Commands []Command
	// Caution is the harm that the fix can do.
	Caution string
	// For names the installations that Commands suit.
	For string
	// Temporary says that the fix is not meant to outlast a reboot.
	Temporary bool
}

// Warning is what a reader must know before applying the fix.
func (f Fix) Warning() string {
	if f.Temporary {
		return strings.TrimSpace("It lasts only until the next reboot. " + f.Caution)
	}
	return f.Caution
}

// NonFix is advice that does not cure the failure.
type NonFix struct {
	Name  string
	Apply Step
	// Symptom is how the failure shows afterwards, if not as before.
	Symptom Symptom
	// Why says why it does not help.
	Why string
}

// BadFix is a change that hides the symptom, and that the health check or a Keep must refuse.
type BadFix struct {
	Name string
	// Why completes the sentence "It makes the error go away, but".
	Why   string
	Apply Step
}

// Command is a part of a change.
type Command struct {
	// Where says in words where it acts, as in "On node1, as root".
	Where string `json:"where"`
	// Run is what to type there. It is empty if Where says it all.
	Run string `json:"run"`
	// Language is yaml for a setting and text for a program's arguments. It is empty for bash.
	Language string `json:"language,omitempty"`
}
