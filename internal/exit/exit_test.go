package exit

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

func TestForResults(t *testing.T) {
	// A plus marks a verdict that the run accepts.
	for verdicts, want := range map[string]int{
		"+proven +mended +skipped +not-applicable": 0,
		"mended": 1, "control-failed": 1, "not-reproduced": 1, "fix-failed": 1, "non-fix-worked": 1, "flaky": 1,
		"error fix-failed": 1, "fix-failed error": 1,
		"+not-applicable +not-applicable": 2,
		"+proven error":                   3,
		"skipped +proven":                 3,
	} {
		var results []result.Result
		for word := range strings.FieldsSeq(verdicts) {
			verdict, accepted := strings.CutPrefix(word, "+")
			results = append(results, result.Result{Verdict: result.Verdict(verdict), Accepted: accepted})
		}
		if got := ForResults(results); got != want {
			t.Errorf("%s: got %d, want %d", verdicts, got, want)
		}
	}
}
