package format

// Diagnosis compares letters and digits, so spacing, quoting and case do not matter.
type Diagnosis struct {
	// Text that shows this very cause. Any one is enough. The default is the signature, unless it is listed under possible.
	Clues []Clue `yaml:"clues,omitempty"`
	// Text that other causes give too, or that is cut short. A match by one of these urges no fix.
	Possible []Clue `yaml:"possible,omitempty"`
	// The consequences of this cause, such as api-refused.
	LeadsTo []string `yaml:"leadsTo,omitempty"`
	// A script that only reads, and tells whether a system has this cause.
	Confirm *Confirm `yaml:"confirm,omitempty"`
	// How to tell this cause from others that give the same message.
	TellApart string `yaml:"tellApart,omitempty"`
}

// Clue is text that gives a failure away.
type Clue struct {
	// Fragments that follow each other closely. The first starts with four letters or more. A * is the rest of a name.
	Line []string `yaml:"line"`
	// Text that the same log has, anywhere.
	With []string `yaml:"with,omitempty"`
	// Text that the same log does not have.
	Without []string `yaml:"without,omitempty"`
}

// Confirm is shown to readers, so write it as an operator would type it. Its node is the one that has the cause, or all.
type Confirm struct {
	Script `yaml:",inline"`
	// Where readers type it. The default is the failing node.
	Where string `yaml:"where,omitempty"`
	// Text that it prints on the broken bed, and neither on a healthy node nor on other causes of the same consequence.
	Shows string `yaml:"shows"`
	// Asks the control before its action, for an action that leaves the cause behind even on a sound system.
	BeforeAction bool `yaml:"beforeAction,omitempty"`
}

// Consequences is the file of those that scenarios name under leadsTo.
type Consequences struct {
	All []Consequence `yaml:"all"`
}

// Consequence is a failure that many causes share.
type Consequence struct {
	Name  string  `yaml:"name"`
	Title string  `yaml:"title"`
	Clues []Clue  `yaml:"clues"`
	Next  []Fetch `yaml:"next"`
}

// Fetch prints a log that may hold the cause.
type Fetch struct {
	Where string `yaml:"where"`
	Run   string `yaml:"run"`
}
