package ui

import (
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
)

// claim is what a step sets out to show, as the parts of a sentence.
type claim struct{ subject, verb, infinitive, rest string }

// circumstances puts the engine's names of steps into a reader's words.
var circumstances = map[string]string{
	"with the trigger":    "with the report's configuration",
	"without the trigger": "without the report's configuration",
}

func inPlainWords(name string) string {
	if words, known := circumstances[name]; known {
		return words
	}
	return name
}

func claimOf(step result.Step) claim {
	name := step.Name
	if step.Source != "" {
		name += " [" + step.Source + "]"
	}
	switch step.Kind {
	case result.Control:
		return claim{"the bed", "is", "be", "healthy " + inPlainWords(name)}
	case result.Failure:
		if next, again := strings.CutPrefix(name, "again, for: "); again {
			return claim{"the failure", "shows", "show", "again on a new bed, before trying: " + next}
		} else if step.MendedAsExpected {
			return claim{"the failure", "is", "be", "gone " + inPlainWords(name) + ", as expected"}
		}
		return claim{"the failure", "shows", "show", inPlainWords(name)}
	case result.Fix:
		if tree, how, found := strings.Cut(step.Name, ", with"); found && strings.HasPrefix(tree, "candidate ") && step.Source == "yours" {
			return claim{"the bed", "is", "be", "healthy on the " + tree + ", " + inPlainWords("with"+how)}
		}
		return claim{"the fix", "cures", "cure", "it: " + name}
	case result.NonFix:
		return claim{"the non-fix", "leaves", "leave", "it broken: " + name}
	case result.BadFix:
		return claim{"the checks", "refuse", "refuse", "the bad fix: " + name}
	case result.Confirm:
		if what, found := strings.CutPrefix(name, "shows "); found {
			return claim{"the confirm script", "shows", "show", what}
		}
	}
	return claim{"the " + string(step.Kind) + " step", "passes", "pass", "(" + name + ")"}
}

// Title is the sentence that a step sets out to show.
func Title(step result.Step) string {
	c := claimOf(step)
	return c.subject + " " + c.verb + " " + c.rest
}

// Outcome is PASS or FAIL.
func Outcome(step result.Step) string {
	if step.Passed() {
		return "PASS"
	}
	return "FAIL"
}

// Sentence follows a step's Outcome. Of a step that failed it says only what was expected, since an error
// shows nothing about the software.
func Sentence(step result.Step) string {
	if step.Passed() {
		return Title(step)
	}
	c := claimOf(step)
	return "expected " + c.subject + " to " + c.infinitive + " " + c.rest
}
