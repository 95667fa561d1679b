package runner

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// shard returns one part of the selection, given as I/N.
func shard(selected []scenario.Scenario, part string) ([]scenario.Scenario, *result.Shard, error) {
	indexText, countText, _ := strings.Cut(part, "/")
	index, indexErr := strconv.Atoi(indexText)
	count, countErr := strconv.Atoi(countText)
	switch {
	case indexErr != nil || countErr != nil || index < 1 || index > count:
		return nil, nil, fmt.Errorf("--shard %q is not I/N with I from 1 to N, such as 2/3", part)
	case count > len(selected):
		return nil, nil, fmt.Errorf("--shard %s would leave a shard empty, since only %d scenarios are selected", part, len(selected))
	}
	// Dealing each kind of bed in turn spreads the slow ones, and gives the same parts in any order of selection.
	dealt := slices.SortedFunc(slices.Values(selected), func(a, b scenario.Scenario) int {
		return cmp.Or(cmp.Compare(a.Bed.Kind, b.Bed.Kind), cmp.Compare(a.Name, b.Name))
	})
	var own []scenario.Scenario
	for i := index - 1; i < len(dealt); i += count {
		own = append(own, dealt[i])
	}
	return own, &result.Shard{Index: index, Count: count, Run: os.Getenv("KUBEREPRO_RUN_ID"), Selected: Names(dealt)}, nil
}
