package runner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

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
			own, _, err := shard(catalog, fmt.Sprintf("%d/%d", i+1, count), false)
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

func TestRepeatsAreFlakyOnlyIfTheirFindingsDisagree(t *testing.T) {
	for _, c := range []struct {
		attempts    string
		interrupted bool
		want        result.Verdict
	}{
		{"proven proven", false, result.Proven},
		{"fix-failed fix-failed", false, result.FixFailed},
		{"proven proven proven fix-failed proven", false, result.Flaky},
		{"error proven", false, result.Error},
		{"proven skipped error", false, result.Error},
		{"error fix-failed", false, result.FixFailed},
		{"error proven fix-failed", false, result.Flaky},
		{"proven error", true, result.Error},
	} {
		var attempts []result.Result
		for verdict := range strings.FieldsSeq(c.attempts) {
			attempts = append(attempts, result.Result{Verdict: result.Verdict(verdict), Accepted: verdict == "proven", Steps: []result.Step{{Held: verdict == "proven"}}})
		}
		got := combine(attempts, c.interrupted)
		if proven := c.want == result.Proven; got.Verdict != c.want || got.Accepted != proven || got.Steps[0].Held != proven || len(got.Repeats) != len(attempts) {
			t.Errorf("%s: got %+v, want %s", c.attempts, got, c.want)
		}
	}
}

func TestEveryStepHasRoomBeforeAnyoneListens(t *testing.T) {
	s := scenario.Scenario{Fixes: make([]scenario.Fix, 2), NonFixes: make([]scenario.NonFix, 3), BadFixes: make([]scenario.BadFix, 4)}
	if got := mostSteps(s); got != 14 {
		t.Errorf("got %d", got)
	}
}
