package scenario

// Rule is something that no fix may break, in any scenario.
type Rule string

// The standing rules.
const (
	// Data is broken when something that was there before the trigger is gone, or is made anew.
	Data Rule = "data"
	// Access is broken when someone can do more than before.
	Access Rule = "access"
	// Verification is broken when a check is off that was on.
	Verification Rule = "verification"
)

// Rules lists the standing rules.
func Rules() []Rule { return []Rule{Data, Access, Verification} }

// Allowance is an exception to a rule, for a loss that the cure needs.
type Allowance struct {
	Rule Rule
	// Only is text that the engine's sentence about the loss has, such as an object's name.
	Only string
	Why  string
}
