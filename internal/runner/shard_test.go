package runner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func TestShardsAreBalancedByRecordedTimes(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	for range 200 {
		var all []scenario.Scenario
		recorded := map[string]int{}
		for i := range 6 + random.IntN(60) {
			all = append(all, scenario.Scenario{Name: fmt.Sprint("s", i), Bed: bed.Spec{Kind: bed.Hosts, Nodes: 1}})
			recorded[all[i].Name] = 1 + random.IntN(1+random.IntN(300))
		}
		var work []int
		var spare int // the shortest scenario of the longest part
		for _, part := range deal(all, 2+random.IntN(5), func(s scenario.Scenario) int { return expectedSeconds(s, recorded, false) }) {
			sum := 0
			for _, s := range part {
				sum += recorded[s.Name]
			}
			if len(work) == 0 || sum > slices.Max(work) {
				spare = recorded[part[len(part)-1].Name]
			}
			work = append(work, sum)
		}
		if slices.Max(work)-slices.Min(work) > spare {
			t.Fatalf("the parts take %v, so the longest should give away a scenario of %d", work, spare)
		}
	}
}

func TestExpectedSeconds(t *testing.T) {
	s := scenario.Scenario{Name: "known", Bed: bed.Spec{Kind: bed.Cluster, Nodes: 2}, Fixes: make([]scenario.Fix, 2), BadFixes: make([]scenario.BadFix, 3)}
	recorded := map[string]int{"known": 50}
	if got := []int{expectedSeconds(s, recorded, false), expectedSeconds(s, recorded, true), expectedSeconds(s, nil, false)}; !slices.Equal(got, []int{50, 150, 120}) {
		t.Errorf("got %v for two beds, for six, and with no record", got)
	}
}
