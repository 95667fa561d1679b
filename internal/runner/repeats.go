package runner

import (
	"math"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// combine makes one result of a scenario's attempts. It is flaky unless they all agree: none is retried or outvoted.
func combine(attempts []result.Result, interrupted bool) result.Result {
	if len(attempts) == 1 {
		return attempts[0]
	}
	combined := attempts[max(0, slices.IndexFunc(attempts, func(r result.Result) bool { return !r.Accepted }))]
	var total float64
	agree := true
	for _, attempt := range attempts {
		combined.Repeats = append(combined.Repeats, result.Repeat{Verdict: attempt.Verdict, Message: attempt.Message, Seconds: attempt.Seconds})
		total += attempt.Seconds
		agree = agree && attempt.Verdict == combined.Verdict
	}
	combined.Seconds = math.Round(10*total/float64(len(attempts))) / 10
	switch {
	case agree:
	case interrupted:
		combined.Verdict, combined.Accepted, combined.Message = result.Error, false, "interrupted"
	default:
		combined.Verdict, combined.Accepted, combined.Message = result.Flaky, false, ui.Tally(attempts)+"; "+combined.Message
	}
	return combined
}
