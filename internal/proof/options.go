package proof

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// Options says what to prove.
type Options struct {
	// Full adds the other fixes, the non-fixes and the bad fixes.
	Full bool
	// Diagnosis saves the logs of the control and of the broken bed. Like Full, it proves the confirm script.
	Diagnosis bool
	// Catalog holds the scenarios among which the confirm script must tell this one apart.
	Catalog []scenario.Scenario
	// Keep leaves the failure's bed running.
	Keep         bool
	AllowSkip    bool
	ExpectMended bool
	// Out is the folder that holds a folder of evidence for each scenario.
	Out string
	// Attempt, if not empty, is a folder between a scenario's and its beds', which keeps repeats apart.
	Attempt string

	// WarmCache, if not nil, holds the control and a paused broken bed from one run of the scenario to the next.
	WarmCache *workspace.WarmCache

	// Own is the user's change, which is judged in place of the shipped fixes.
	Own OwnFix
	// Allow holds the standing rules that a fix or a candidate may break.
	Allow []scenario.Rule
	// Base replaces pinned components in every bed. Candidate does so in one more bed, and is judged as the fix.
	Base, Candidate source.Set
}

const baseRole, candidateRole = "base", "candidate"

func (o Options) inputs() []result.Input {
	var inputs []result.Input
	add := func(role string, sources source.Set) {
		for _, name := range slices.Sorted(maps.Keys(sources)) {
			given := sources[name]
			inputs = append(inputs, result.Input{Role: role, Component: name, Dir: given.UsersDir(), Revision: given.Revision, Image: given.Image})
		}
	}
	add(baseRole, o.Base)
	add(candidateRole, o.Candidate)
	return inputs
}

// caveats put the user's exceptions beside the verdict.
func (o Options) caveats() (caveats []string) {
	for _, rule := range o.Allow {
		caveats = append(caveats, fmt.Sprintf("With --allow %[1]s, a fix passes even if it breaks the rule %[1]s.", rule))
	}
	if o.Own.Temporary {
		caveats = append(caveats, "With --temporary, the fix need not outlast a reboot.")
	}
	return caveats
}

func (o Options) accepts(verdict result.Verdict) bool {
	switch verdict {
	case result.Proven, result.NotApplicable:
		return true
	case result.Mended:
		return o.ExpectMended
	case result.Skipped:
		return o.AllowSkip
	default:
		return false
	}
}
