package runner

import (
	"cmp"
	"math"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/runstate"
)

const interruptedMessage = "interrupted"

// unproven stands for an attempt that was never finished.
func (p Plan) unproven(s scenario.Scenario, interrupted bool) result.Result {
	message := "the run ended before this scenario did"
	if interrupted {
		message = interruptedMessage
	}
	return report.WithoutSecrets(proof.Without(s, p.Options, result.Error, message))
}

// conclude gives a scenario the verdict of its attempts, of which a missing one is an error.
func (p Plan) conclude(progress *runstate.Progress, s scenario.Scenario, interrupted bool) {
	var attempts []result.Result
	for i := range p.Repeat {
		attempt, made := progress.Unfinished[s.Name][i+1]
		if !made {
			attempt = p.unproven(s, interrupted)
		}
		attempts = append(attempts, attempt)
	}
	delete(progress.Unfinished, s.Name)
	progress.Results.Scenarios[slices.Index(Names(p.Scenarios), s.Name)] = combine(attempts, interrupted)
}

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
		combined.Verdict, combined.Accepted, combined.Message = result.Error, false, interruptedMessage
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
