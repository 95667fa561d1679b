package proof

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func expectMended(dir string) Options { return Options{Base: tree(dir), ExpectMended: true} }

func TestHealthMustLast(t *testing.T) {
	noTime := func(s *scenario.Scenario) { s.Health.Within = 0 }
	crashesAnyway := func(s *scenario.Scenario) { s.Setup = scenario.Steps(s.Setup, scenario.Run("crash-every 6s")) }
	restartsOnceAnyway := func(s *scenario.Scenario) { s.Setup = scenario.Steps(s.Setup, scenario.Run("crash 6s")) }
	checkGuarded(t, []verdictCase{
		{name: "a fix relapses", options: userScript("cure; relapse 5s"), want: result.FixFailed, says: "health does not last (it ended after 5s)"},
		{name: "a fix crashes between looks", options: userScript("cure; crash-every 6s"), want: result.FixFailed, says: "health does not last: the program restarted"},
		{name: "a fix restarts it once", change: noTime, options: userScript("cure; crash 6s"), want: result.Proven},
		{name: "it crashes in the control too", change: crashesAnyway, want: result.Proven},
		{name: "it restarts only once in the control", change: restartsOnceAnyway, options: userScript("cure; crash-every 6s"), want: result.FixFailed},
		{name: "the control relapses", change: func(s *scenario.Scenario) { s.Setup = scenario.Run("relapse 5s") }, want: result.ControlFailed},
	})
	checkVerdicts(t, logged, []verdictCase{
		{name: "a candidate relapses", options: Options{Candidate: tree("/mended-but-relapses")}, want: result.FixFailed, says: "health does not last"},
		{name: "a candidate crashes", options: Options{Candidate: tree("/mended-but-crashes")}, want: result.FixFailed, says: "the program restarted"},
		{name: "a mended tree crashes", options: expectMended("/mended-but-crashes"), want: result.NotReproduced, says: "the program restarted"},
	})
	checkVerdicts(t, stuck, []verdictCase{
		{name: "a mended tree relapses", options: expectMended("/mended-but-relapses"), change: actionIs("deploy"), want: result.FixFailed, says: "the failure still shows"},
		{name: "a non-fix helps for a moment", change: adviceIs("cure; relapse 5s"), options: full, want: result.Proven},
	})
	checkVerdicts(t, journaled("complain"), []verdictCase{
		{name: "the signature comes back between looks", change: fixIs(0, "cure; "+complaints(12*time.Second)), want: result.FixFailed, says: steadyQuestion},
	})
}

func TestNoRelapseOrCrashWithinTheWindowIsProven(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		after := time.Duration(1+random.IntN(int(shortestHealthWindow/time.Millisecond))) * time.Millisecond
		script := fmt.Sprintf("cure; %s %s", []string{"relapse", "crash-every"}[random.IntN(2)], after)
		if r := prove(t, &lab{}, logged(), userScript(script)); r.Verdict != result.FixFailed {
			t.Errorf("%q: got %s", script, r.Verdict)
		}
	}
}

func TestTheControlsRestartsStandBesideTheVerdict(t *testing.T) {
	s := logged()
	s.Setup = scenario.Run("crash-every 6s")
	if r := prove(t, &lab{}, s, Options{}); !strings.Contains(strings.Join(r.Caveats, " "), "the program keeps restarting") {
		t.Errorf("the caveats are %q", r.Caveats)
	}
}

func TestABisectionCallsHealthyOnlyWhatLastsAndLosesNothing(t *testing.T) {
	for dir, healthy := range map[string]bool{"/mended": true, "/mended-but-relapses": false, "/mended-but-crashes": false, "/mended-but-wipes": false} {
		synctest.Test(t, func(t *testing.T) {
			if r := Classify(t.Context(), &lab{}, guarded(logged()), Options{Base: tree(dir)}, nobody{}); (r.Verdict == result.Mended) != healthy {
				t.Errorf("%s: got %s: %s", dir, r.Verdict, r.Message)
			}
		})
	}
}

func TestAMendedTreeIsAskedTheKeeps(t *testing.T) {
	checkVerdicts(t, func() scenario.Scenario { return guarded(logged()) }, []verdictCase{
		{name: "it loses nothing", options: expectMended("/mended"), want: result.Mended, says: "kept: the data"},
		{name: "it loses data", options: expectMended("/mended-but-wipes-with-the-trigger"), want: result.FixFailed, broke: theData},
		{name: "unexpectedly", options: Options{Base: tree("/mended-but-wipes-with-the-trigger")}, want: result.NotReproduced, broke: theData},
	})
}

func TestAFailingActionIsRepeatedAfterAChange(t *testing.T) {
	slowAction := func(s *scenario.Scenario) {
		s.Action = scenario.Steps(scenario.Run("deploy carelessly"), scenario.Run("sleep 40s"))
	}
	checkVerdicts(t, logged, []verdictCase{
		{name: "a slow cure", options: userScript("cure 10s"), want: result.Proven, says: "the action ran 11 times"},
		{name: "one that takes almost all its time", change: slowAction, options: userScript("cure 129s"), want: result.Proven},
		{name: "one that takes too long", options: userScript("cure 92s"), want: result.FixFailed},
		{name: "no time is allowed", change: func(s *scenario.Scenario) { s.Health.Within = 0 }, options: userScript("cure 1s"), want: result.FixFailed},
		{
			name:    "a non-fix works, more slowly than the fix",
			change:  func(s *scenario.Scenario) { s.Fixes[0], s.NonFixes[0] = fix("cure 10s"), advice("cure 18s") },
			options: full, want: result.NonFixWorked, says: "the advice cured it",
		},
		{name: "time alone cures it", change: trigger("cure 10s"), options: userScript("nothing"), want: result.NonFixWorked, says: "ends by itself"},
		{name: "repetition alone cures it", change: actionIs("deploy at-the-third-try"), options: userScript("nothing"), want: result.NonFixWorked, says: "ends by itself"},
		{name: "a candidate's first run counts", change: actionIs("deploy at-the-third-try"), options: Options{Candidate: tree("/same")}, want: result.FixFailed},
	})
}

func TestOneLookWithoutAnAnswerDecidesNothing(t *testing.T) {
	s := stuck()
	var looks, blips atomic.Int32
	sound := s.Health.Probe
	s.Health.Probe = func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		if looks.Add(1) == 5 {
			blips.Add(1)
			return scenario.Finding{}, errors.New("a blip")
		}
		return sound(ctx, b)
	}
	if r := prove(t, &lab{}, s, Options{}); r.Verdict != result.Proven || blips.Load() != 1 {
		t.Errorf("got %s after %d blips: %s", r.Verdict, blips.Load(), r.Message)
	}
}

func TestALineWithoutATimeIsAnError(t *testing.T) {
	untimed := func(s *scenario.Scenario) {
		s.Symptom.In = func(context.Context, *bed.Bed) ([]scenario.Line, error) {
			return scenario.Timestamped("Jun 01 12:00:00 waiting: disk on fire"), nil
		}
	}
	checkVerdicts(t, stuck, []verdictCase{{name: "in the symptom's log", change: untimed, want: result.Error, says: "cannot be read"}})
}

func TestAnUnfinishedProofIsAnError(t *testing.T) {
	passed := outcome{step: result.Step{Held: true}, verdict: result.Proven}
	for name, trials := range map[string][]*trial{
		"no bed":        nil,
		"no outcome":    {{stages: make([]stage, 1)}},
		"a step is due": {{stages: make([]stage, 2), outcomes: []outcome{passed}}},
	} {
		var r result.Result
		if (&proof{}).conclude(&r, trials); r.Verdict != result.Error {
			t.Errorf("%s: got %s", name, r.Verdict)
		}
	}
}

func TestOnlyTheStatedFailureCounts(t *testing.T) {
	failsWith := func(text string) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) {
			s.Symptom = scenario.Symptom{Unhealthy: true, Lasts: within, FailsWith: text}
		}
	}
	checkVerdicts(t, logged, []verdictCase{
		{name: "it has the text", change: failsWith("disk  on fire"), want: result.Proven},
		{name: "it lacks the text", change: failsWith("flood"), want: result.NotReproduced, says: `it fails without "flood"`},
	})
	s := logged()
	failsWith("")(&s)
	if r := prove(t, &lab{}, s, Options{}); r.Failure != "fatal: disk on fire" {
		t.Errorf("the failure is given as %q", r.Failure)
	}
}
