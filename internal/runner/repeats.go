package runner

import (
	"cmp"
	"math"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// combine makes one result of a scenario's attempts. None is retried or outvoted: it is flaky if their findings
// about the software disagree, and passes only if every attempt does.
func combine(attempts []result.Result, interrupted bool) result.Result {
	if len(attempts) == 1 {
		return attempts[0]
	}
	combined := slices.MaxFunc(attempts, func(a, b result.Result) int { return gravity(a) - gravity(b) })
	var total float64
	same, findingsAgree := true, true
	var finding result.Verdict
	for _, attempt := range attempts {
		combined.Repeats = append(combined.Repeats, result.Repeat{Verdict: attempt.Verdict, Message: attempt.Message, Seconds: attempt.Seconds})
		total += attempt.Seconds
		same = same && attempt.Verdict == combined.Verdict
		if isFinding(attempt) {
			finding = cmp.Or(finding, attempt.Verdict)
			findingsAgree = findingsAgree && attempt.Verdict == finding
		}
	}
	combined.Seconds = math.Round(10*total/float64(len(attempts))) / 10
	switch {
	case same:
	case interrupted:
		combined.Verdict, combined.Accepted, combined.Message = result.Error, false, "interrupted"
	case findingsAgree:
		combined.Message = ui.Tally(attempts) + "; " + combined.Message
	default:
		combined.Verdict, combined.Accepted, combined.Message = result.Flaky, false, ui.Tally(attempts)+"; "+combined.Message
	}
	return combined
}

func isFinding(r result.Result) bool { return r.Verdict != result.Error && r.Verdict != result.Skipped }

// gravity orders attempts as the exit code orders scenarios: a finding that fails outweighs not knowing.
func gravity(r result.Result) int {
	switch {
	case isFinding(r) && !r.Accepted:
		return 3
	case r.Verdict == result.Error:
		return 2
	case r.Verdict == result.Skipped:
		return 1
	}
	return 0
}
