package report

import (
	"cmp"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
)

// change is a fix, a non-fix or a bad fix, and what this run showed of it.
type change struct {
	result.Advice
	Outcome, Tone string
	Broke         []string
}

// Cures lists the fixes.
func (r *row) Cures() []change { return r.changes(result.Fix, "cured it") }

// NonCures lists the non-fixes.
func (r *row) NonCures() []change { return r.changes(result.NonFix, "left it broken") }

// BadFixes lists the changes that only hide the symptom.
func (r *row) BadFixes() []change { return r.changes(result.BadFix, "the checks refused it") }

// HasCommands reports whether any fix comes with what to type.
func (r *row) HasCommands() bool {
	return slices.ContainsFunc(r.Cures(), func(cure change) bool { return len(cure.Commands) > 0 })
}

// changes lists what was tried, and then the rest.
func (r *row) changes(kind result.Kind, ifPassed string) []change {
	untried := slices.DeleteFunc(slices.Clone(r.Advice), func(advice result.Advice) bool { return advice.Kind != kind })
	var all []change
	for _, step := range r.Steps {
		if step.Kind != kind {
			continue
		}
		tried := change{Advice: result.Advice{Kind: kind, Name: step.Name}, Outcome: ifPassed, Tone: "good", Broke: step.Broke}
		if i := slices.IndexFunc(untried, func(advice result.Advice) bool { return advice.Name == step.Name }); i >= 0 && step.Source != "yours" {
			tried.Advice = untried[i]
			untried = slices.Delete(untried, i, i+1)
		}
		tried.Source, tried.Caution = cmp.Or(step.Source, tried.Source), cmp.Or(step.Caution, tried.Caution)
		if len(step.Commands) > 0 {
			tried.Commands = step.Commands
		}
		if !step.Passed() {
			tried.Outcome, tried.Tone = cmp.Or(firstLine(step.Message), "failed"), "bad"
		}
		all = append(all, tried)
	}
	for _, advice := range untried {
		all = append(all, change{Advice: advice, Outcome: "not tried in this run", Tone: "none"})
	}
	return all
}
