package runner

import (
	"cmp"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
)

// Attempt is one proof of a scenario.
type Attempt struct {
	Scenario scenario.Scenario
	// Number counts the scenario's repeats from 1.
	Number int
}

// Lane is attempts that one job makes, one after another.
type Lane []Attempt

// Lanes returns the plan's attempts in the order in which free jobs should take them. One job keeps the order of
// the selection. With more, the clusters of which no two fit on the cores share the first lane, so that only one job
// ever waits for them. Beds that need no cores fill the time beside those, and the other clusters come last.
func (p Plan) Lanes(cores int) []Lane {
	ordered := slices.Clone(p.Scenarios)
	need := func(s scenario.Scenario) int { return beds.Traits(s.Bed).Cores }
	if p.Jobs > 1 {
		slices.SortStableFunc(ordered, func(a, b scenario.Scenario) int {
			return cmp.Or(cmp.Compare(min(need(a), 1), min(need(b), 1)), cmp.Compare(p.seconds(b), p.seconds(a)))
		})
	}
	var large Lane
	var lanes []Lane
	for _, s := range ordered {
		for i := range p.Repeat {
			if attempt := (Attempt{s, i + 1}); p.Jobs > 1 && 2*need(s) > cores {
				large = append(large, attempt)
			} else {
				lanes = append(lanes, Lane{attempt})
			}
		}
	}
	if len(large) > 0 {
		return slices.Insert(lanes, 0, large)
	}
	return lanes
}
