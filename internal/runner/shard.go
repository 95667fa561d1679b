package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
)

// Shard returns one part of a selection, given as I/N.
func Shard(selected []scenario.Scenario, part string) ([]scenario.Scenario, error) {
	recorded, err := recordedSeconds()
	if err != nil {
		return nil, err
	}
	selected, _, err = shard(selected, part, Plan{recorded: recorded}.seconds)
	return selected, err
}

func shard(selected []scenario.Scenario, part string, seconds func(scenario.Scenario) int) ([]scenario.Scenario, *result.Shard, error) {
	indexText, countText, _ := strings.Cut(part, "/")
	index, indexErr := strconv.Atoi(indexText)
	count, countErr := strconv.Atoi(countText)
	switch {
	case indexErr != nil || countErr != nil || index < 1 || index > count:
		return nil, nil, fmt.Errorf("--shard %q is not I/N with I from 1 to N, such as 2/3", part)
	case count > len(selected):
		return nil, nil, fmt.Errorf("--shard %s would leave a shard empty, since only %d scenarios are selected", part, len(selected))
	}
	parts := deal(selected, count, seconds)
	return parts[index-1], &result.Shard{Index: index, Count: count, Run: os.Getenv("KUBEREPRO_RUN_ID"), Selected: slices.Sorted(slices.Values(Names(selected)))}, nil
}

func recordedSeconds() (byScenario map[string]int, err error) {
	if err := json.Unmarshal([]byte(fixtures.Text("times.json")), &byScenario); err != nil {
		return nil, fmt.Errorf("reading fixtures/times.json, which `make times` writes: %w", err)
	}
	return byScenario, nil
}

// What a scenario with no recorded time is taken to need.
const usualSeconds, usualSecondsPerClusterNode = 20, 60

func expectedSeconds(s scenario.Scenario, recorded map[string]int, full bool) int {
	seconds := cmp.Or(recorded[s.Name], usualSecondsPerClusterNode*beds.Traits(s.Bed).Cores, usualSeconds)
	if full { // the recorded time is of two beds, and every further change has one of its own
		return max(seconds, seconds*(1+len(s.Fixes)+len(s.NonFixes)+len(s.BadFixes))/2)
	}
	return seconds
}

// deal gives each scenario, the longest first, to the part with the least work. The order of selection does not matter.
func deal(selected []scenario.Scenario, count int, seconds func(scenario.Scenario) int) [][]scenario.Scenario {
	parts, work := make([][]scenario.Scenario, count), make([]int, count)
	for _, s := range slices.SortedFunc(slices.Values(selected), func(a, b scenario.Scenario) int {
		return cmp.Or(cmp.Compare(seconds(b), seconds(a)), cmp.Compare(a.Name, b.Name))
	}) {
		least := slices.Index(work, slices.Min(work))
		parts[least], work[least] = append(parts[least], s), work[least]+seconds(s)
	}
	return parts
}
