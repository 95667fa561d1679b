package runner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
)

func randomPlan(random *rand.Rand, jobs int) Plan {
	plan := Plan{Jobs: jobs, Repeat: 1 + random.IntN(3), recorded: map[string]int{}}
	for i := range 1 + random.IntN(40) {
		spec := bed.Spec{Kind: []bed.Kind{bed.Hosts, bed.Cluster}[random.IntN(2)], Nodes: 1 + random.IntN(3)}
		plan.Scenarios = append(plan.Scenarios, scenario.Scenario{Name: fmt.Sprint("s", i), Bed: spec})
		plan.recorded[plan.Scenarios[i].Name] = 1 + random.IntN(200)
	}
	return plan
}

func TestLanesHoldEachAttemptOnceAndOneJobKeepsTheOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 7))
	for range 200 {
		plan := randomPlan(random, 1+random.IntN(4))
		var got, want []string
		for _, attempt := range slices.Concat(plan.Lanes(1 + random.IntN(8))...) {
			got = append(got, fmt.Sprint(attempt.Scenario.Name, "#", attempt.Number))
		}
		for _, s := range plan.Scenarios {
			for i := range plan.Repeat {
				want = append(want, fmt.Sprint(s.Name, "#", i+1))
			}
		}
		if plan.Jobs > 1 {
			slices.Sort(got)
			slices.Sort(want)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%d jobs get %v, want %v", plan.Jobs, got, want)
		}
	}
}

// The attempts take any time at all, since recorded times are only a guess.
func TestNoJobWaitsForCoresWhileAHostScenarioIsLeft(t *testing.T) {
	const cores = 2
	random := rand.New(rand.NewPCG(3, 9))
	need := func(a Attempt) int { return min(beds.Traits(a.Scenario.Bed).Cores, cores) }
	for range 500 {
		lanes := randomPlan(random, 2).Lanes(cores)
		var jobs [2]Lane
		for len(lanes) > 0 {
			job := random.IntN(2)
			if len(jobs[job]) > 0 {
				jobs[job] = jobs[job][1:]
			}
			if len(jobs[job]) == 0 {
				jobs[job], lanes = lanes[0], lanes[1:]
			}
			waits := len(jobs[0]) > 0 && len(jobs[1]) > 0 && need(jobs[0][0])+need(jobs[1][0]) > cores
			if waits && slices.ContainsFunc(slices.Concat(lanes...), func(a Attempt) bool { return need(a) == 0 }) {
				t.Fatalf("%s and %s do not fit, and a host scenario is left", jobs[0][0].Scenario.Name, jobs[1][0].Scenario.Name)
			}
		}
	}
}
