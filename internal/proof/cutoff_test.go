package proof

import (
	"context"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// journaled is a scenario whose program writes the signature only where a script says "complain".
func journaled(trigger string) func() scenario.Scenario {
	return func() scenario.Scenario {
		s := logged()
		s.Trigger, s.Action, s.Fixes, s.NonFixes = scenario.Run("break; "+trigger), scenario.Run("sleep 2s"), s.Fixes[:1], nil
		s.Symptom = scenario.Symptom{Signature: scenario.Signature{Line: []string{"on fire"}}, Lasts: 5 * time.Second}
		s.Symptom.In = func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
			out, err := b.Run(ctx, "journal")
			return scenario.Timestamped(out), err
		}
		return s
	}
}

func onlyAdviceIs(script string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) { s.NonFixes = []scenario.NonFix{advice(script)} }
}

func TestLinesOfAProgramThatComplainsAgainAndAgain(t *testing.T) {
	checkVerdicts(t, journaled("complain; complain 2s; complain 4s"), []verdictCase{
		{name: "one while the fix is applied", change: fixIs(0, "complain; sleep 1s; cure"), want: result.Proven},
		{name: "a last one during the action", change: fixIs(0, "cure; complain 1s"), want: result.Proven},
		{
			name: "they go on although health holds", change: fixIs(0, "cure; "+complaints(2*time.Second)),
			want: result.FixFailed, says: "the symptom still shows, although the health check passes",
		},
		{name: "they go on after a non-fix", change: onlyAdviceIs(complaints(20 * time.Second)), options: full, want: result.Proven},
		{name: "none after a non-fix", change: onlyAdviceIs("nothing"), options: full, want: result.NotReproduced, says: "no new line"},
		{name: "one while a non-fix is applied", change: onlyAdviceIs("complain; sleep 1s"), options: full, want: result.NotReproduced, says: "no new line"},
		{name: "a last one after a non-fix", change: onlyAdviceIs("complain 1s"), options: full, want: result.NotReproduced, says: "no new line"},
		{name: "a last one after a bad fix", change: badFixIs("complain 1s"), options: full, want: result.Proven},
		{name: "they grow rare after a bad fix", change: badFixIs(complaints(40 * time.Second)), options: full, want: result.NotReproduced, says: "it is a non-fix"},
	})
}

// complaints is a script after which the program complains at this period for three minutes.
func complaints(period time.Duration) string {
	script := "nothing"
	for at := period; at < 3*time.Minute; at += period {
		script += "; complain " + at.String()
	}
	return script
}

func TestLinesOfAProgramThatComplainsAsItStarts(t *testing.T) {
	checkVerdicts(t, journaled("complain"), []verdictCase{
		{name: "the setup's does not count", change: func(s *scenario.Scenario) { s.Setup = scenario.Run("complain; sleep 1s") }, want: result.Proven},
		{name: "a non-fix restarts it", change: onlyAdviceIs("complain; sleep 1s"), options: full, want: result.Proven},
		{name: "a non-fix leaves only the old one", change: onlyAdviceIs("nothing"), options: full, want: result.NotReproduced, says: "no new line"},
		{name: "it complains after a bad fix", change: badFixIs("complain 1s"), options: full, want: result.NotReproduced, says: "it is a non-fix"},
	})
}

func TestASignatureCountsThoughTheActionExitsZero(t *testing.T) {
	careless := func() scenario.Scenario {
		s := logged()
		s.Action = scenario.Run("deploy carelessly")
		return s
	}
	printsOn := func(s *scenario.Scenario) {
		s.Action = scenario.Steps(scenario.Run("deploy carelessly"), scenario.Run("nothing"))
		s.Health.Probe = scenario.Prints("the data", "data", "")
		trigger("store junk")(s)
		fixIs(0, "store")(s)
	}
	checkVerdicts(t, careless, []verdictCase{
		{name: "in the failure", options: full, want: result.Proven, says: "fatal: disk on fire"},
		{name: "after a fix", change: printsOn, want: result.FixFailed, says: "although the health check passes: fatal: disk on fire"},
	})
}
