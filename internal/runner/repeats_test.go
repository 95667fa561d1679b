package runner

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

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
