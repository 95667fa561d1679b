package scenario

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
}

// NonFix is advice that does not cure the failure.
type NonFix struct {
	Name  string
	Apply Step
	// Symptom is how the failure shows afterwards, if not as before.
	Symptom  Symptom
	Commands []Command
	// Why says why it does not help.
	Why string
}

// BadFix is a change that hides the symptom, and that the health check or a Keep must refuse.
type BadFix struct {
	Name string
	// Why completes the sentence "It makes the error go away, but".
	Why      string
	Apply    Step
	Commands []Command
}

// Command is a part of a change.
type Command struct {
	// Where says in words where it acts, as in "On node1, as root".
	Where string `json:"where"`
	// Run can be pasted into the console of a kept bed.
	Run string `json:"run"`
}
