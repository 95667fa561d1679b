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

func TestShardsHoldEachScenarioOnceAndShareTheClusters(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 3))
	for range 200 {
		catalog := make([]scenario.Scenario, 1+random.IntN(40))
		for i := range catalog {
			catalog[i].Name, catalog[i].Bed = fmt.Sprint("s", i), bed.Spec{Kind: []bed.Kind{bed.Hosts, bed.Cluster}[random.IntN(2)], Nodes: 1}
		}
		count := 1 + random.IntN(len(catalog))
		var dealt []string
		clusters := make([]int, count)
		for i := range count {
			random.Shuffle(len(catalog), func(a, b int) { catalog[a], catalog[b] = catalog[b], catalog[a] })
			own, _, err := shard(catalog, fmt.Sprintf("%d/%d", i+1, count), Plan{}.seconds)
			if err != nil {
				t.Fatal(err)
			}
			dealt = append(dealt, Names(own)...)
			clusters[i] = len(slices.DeleteFunc(own, func(s scenario.Scenario) bool { return s.Bed.Kind != bed.Cluster }))
		}
		if !slices.Equal(slices.Sorted(slices.Values(dealt)), slices.Sorted(slices.Values(Names(catalog)))) || slices.Max(clusters)-slices.Min(clusters) > 1 {
			t.Fatalf("%d shards of %d scenarios hold %v, with clusters %v", count, len(catalog), dealt, clusters)
		}
	}
}
