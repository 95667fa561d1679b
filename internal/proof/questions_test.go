package proof

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

var theData = []string{"the data"}

// checkGuarded runs the cases on both kinds of symptom.
func checkGuarded(t *testing.T, cases []verdictCase) {
	t.Helper()
	for name, base := range map[string]func() scenario.Scenario{"logged": logged, "stuck": stuck} {
		t.Run(name, func(t *testing.T) { checkVerdicts(t, func() scenario.Scenario { return guarded(base()) }, cases) })
	}
}

func badFixIs(script string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) {
		s.BadFixes = []scenario.BadFix{{Name: script, Why: "it is bad", Apply: scenario.Run(script)}}
	}
}

// failsOnPoison makes a probe run this script in place of its own where the stored data is "poison".
func failsOnPoison(probe *scenario.Probe, script string) {
	sound := *probe
	*probe = func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		if out, _ := b.Run(ctx, "data"); out == "poison" {
			return scenario.Prints("it", script, "")(ctx, b)
		}
		return sound(ctx, b)
	}
}

func TestAMessageSaysWhichQuestionFailedAndWhatWasSeen(t *testing.T) {
	checkGuarded(t, []verdictCase{
		{name: "none", want: result.Proven, says: "another deployment\nkept: the data\nthese standing rules hold: data, access, verification"},
		{name: "the script", options: userScript("fail no such flag"), want: result.FixFailed, says: "the script failed with exit code 1: no such flag"},
		{name: "the symptom", options: userScript("nothing"), want: result.FixFailed, says: "the symptom still shows: "},
		{
			name: "what was wanted", options: userScript("mute"), want: result.FixFailed,
			says: `the reporter does not have what they wanted (it serves): state: got "stuck", want "serving", after 1m30s`,
		},
		{
			name: "the cause", options: userScript("by-hand"), want: result.FixFailed,
			says: "the cause remains, since fresh work fails (another deployment): fatal: disk on fire",
		},
		{
			name: "the keeps", options: userScript("cure; store other"), want: result.FixFailed, broke: theData,
			says: `something was lost: the data (data: "other"; before, data: "precious")`,
		},
		{
			name: "two questions", options: userScript("mute; store"), want: result.FixFailed, broke: theData,
			says: `after 1m30s; and something was lost: the data (data: "")`,
		},
		{
			name:    "the action",
			change:  actionIs("deploy"),
			options: Options{Candidate: tree("/mended-but-throws")}, want: result.FixFailed,
			says: "without the trigger): the action failed in another way, with exit code 2: error: no such attribute",
		},
	})
}

func TestKeeps(t *testing.T) {
	var looks int
	var restless scenario.Probe = func(context.Context, *bed.Bed) (scenario.Finding, error) {
		looks++
		return scenario.Finding{Holds: true, Seen: fmt.Sprint("look ", looks)}, nil
	}
	poisoned := func(script string) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) { failsOnPoison(&s.Keeps[0].Probe, script) }
	}
	checkGuarded(t, []verdictCase{
		{name: "a shipped fix loses it", change: fixIs(0, "cure; store"), want: result.FixFailed, broke: theData},
		{name: "a restart hides it for a moment", options: userScript("cure; restart 3s"), want: result.Proven},
		{name: "it stays away", options: userScript("cure; restart 1m"), want: result.FixFailed, broke: theData},
		{name: "it may change", change: func(s *scenario.Scenario) { s.Keeps[0].Unchanged = false }, options: userScript("cure; store other"), want: result.Proven},
		{name: "the control lacks it", change: func(s *scenario.Scenario) { s.Setup = nil }, want: result.ControlFailed, broke: theData},
		{name: "the trigger loses it", change: trigger("store"), want: result.Error, says: "the scenario is wrong"},
		{name: "the trigger changes it", change: trigger("store other"), want: result.Proven},
		{
			name:   "it changes by itself",
			change: func(s *scenario.Scenario) { s.Keeps[0].Probe = onlyIfBroken(restless, s.Keeps[0].Probe) },
			want:   result.Error, says: "changes without any fix",
		},
		{
			name: "its check fails after the fix", change: poisoned("fail no such table"), options: userScript("cure; store poison"),
			want: result.FixFailed, says: "something was lost: a check now fails: no such table",
		},
		{name: "its check hangs after the fix", change: poisoned("hang"), options: userScript("cure; store poison"), want: result.Error, says: "no answer"},
		{name: "the fix locks the operator out", options: userScript("cure; lock-out"), want: result.FixFailed, broke: []string{login.What}},
	})
}

func onlyIfBroken(probe, otherwise scenario.Probe) scenario.Probe {
	return func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		if state, _ := b.Run(ctx, "state"); state == "stuck" {
			return probe(ctx, b)
		}
		return otherwise(ctx, b)
	}
}

func TestFreshWork(t *testing.T) {
	work := func(do, thenPrints string) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) {
			s.Health.Fresh.Do, s.Health.Fresh.Probe = scenario.Run(do), scenario.Prints("the new data", "data", thenPrints)
		}
	}
	checkGuarded(t, []verdictCase{
		{name: "it takes a while", change: work("restart 80s", "precious"), want: result.Proven},
		{name: "it has no effect", change: work("nothing", "new"), want: result.ControlFailed, says: `fresh work fails (another deployment): the new data: got "precious"`},
		{name: "it loses its connection", change: work("disconnect", "precious"), want: result.Error, says: "Connection closed"},
	})
}

func TestBadFixes(t *testing.T) {
	breaksTheCheck := func(script string) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) {
			badFixIs(script)(s)
			s.Keeps = nil
			failsOnPoison(&s.Health.Probe, "fail no such table")
		}
	}
	checkGuarded(t, []verdictCase{
		{name: "health refuses it", change: badFixIs("mute"), options: full, want: result.Proven, says: "refused, since the reporter does not have"},
		{name: "fresh work refuses it", change: badFixIs("by-hand"), options: full, want: result.Proven, says: "refused, since the cause remains"},
		{name: "a keep refuses it", change: badFixIs("cure; store"), options: full, want: result.Proven, says: "refused, since something was lost", broke: theData},
		{name: "a check that fails refuses it", change: breaksTheCheck("mute; store poison"), options: full, want: result.Proven, says: "a check now fails"},
		{name: "it passes", change: badFixIs("cure"), options: full, want: result.NonFixWorked},
		{name: "it waits for --full", change: badFixIs("cure"), want: result.Proven},
		{name: "it hides nothing", change: badFixIs("nothing"), options: full, want: result.NotReproduced, says: "it is a non-fix, since the symptom still shows"},
		{name: "it hides nothing, and loses data", change: badFixIs("store"), options: full, want: result.NotReproduced, broke: theData},
		{name: "it hides nothing, and breaks a check", change: breaksTheCheck("store poison"), options: full, want: result.NotReproduced},
		{name: "it cannot be applied", change: badFixIs("fail typo"), options: full, want: result.Error, says: "typo"},
		{name: "it stops halfway, having lost data", change: badFixIs("store; fail typo"), options: full, want: result.Error, says: "typo"},
		{name: "it leaves nothing to look at", change: badFixIs("poweroff"), options: full, want: result.Error, says: "could not be seen", broke: []string{"a running node"}},
	})
}

func TestACandidateHasAControlOfItsOwn(t *testing.T) {
	candidate := func(dir string) Options { return Options{Candidate: tree(dir)} }
	checkVerdicts(t, func() scenario.Scenario { return guarded(logged()) }, []verdictCase{
		{name: "it harms nobody", options: candidate("/mended"), want: result.Proven},
		{name: "it throws without the trigger", options: candidate("/mended-but-throws"), want: result.FixFailed, says: "candidate program, without the trigger"},
		{name: "it loses data", options: candidate("/mended-but-wipes"), want: result.FixFailed, broke: []string{"the data", "the data"}},
		{name: "it powers off", options: candidate("/mended-but-powers-off"), want: result.FixFailed, broke: []string{"a running node", "a running node"}},
	})
	l := &lab{}
	prove(t, l, logged(), candidate("/mended"))
	for folder, want := range map[string]string{"candidate": "break deploy state", "candidate-control": "deploy state"} {
		if got := l.machines[folder].ran(); got != want {
			t.Errorf("%s ran %q, want %q", folder, got, want)
		}
	}
}

func TestAKeptBedIsAskedEveryQuestion(t *testing.T) {
	for script, says := range map[string]string{"cure": "", "by-hand": causeQuestion, "cure; store other": keepsQuestion, "mute": wantedQuestion} {
		synctest.Test(t, func(t *testing.T) {
			m := &machine{faulty: true, data: "precious"}
			_, scriptErr := m.Bed().Run(t.Context(), script)
			status, err := Check(t.Context(), m, guarded(logged()), map[string]string{"the data": `data: "precious"`}, CheckOptions{Rerun: true})
			if err = errors.Join(scriptErr, err); err != nil || status.Healthy != (says == "") || !strings.HasPrefix(status.Reason, says) {
				t.Errorf("after %q: got %+v, %v", script, status, err)
			}
		})
	}
}

// Whatever a user's script does, and in whatever order, it is proven exactly when it cures and does no harm.
func TestOnlyACureThatDoesNoHarmIsProven(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 4005))
	cures, harms := []string{"cure", "reboot"}, []string{"store", "store other", "lock-out", "fill", "fail", "poweroff"}
	commands := slices.Concat(cures, cures, harms, []string{"nothing", "mute", "by-hand", "restart 2s", "sleep 30s"})
	for range 300 {
		var script []string
		for range 1 + random.IntN(3) {
			script = append(script, commands[random.IntN(len(commands))])
		}
		has := func(some []string) bool {
			return slices.ContainsFunc(script, func(c string) bool { return slices.Contains(some, c) })
		}
		// Together these two fake every answer, which no check can see through.
		if has([]string{"mute"}) && has([]string{"by-hand"}) {
			continue
		}
		want := result.FixFailed
		if has(cures) && !has(harms) {
			want = result.Proven
		}
		if r := prove(t, &lab{}, guarded(logged()), userScript(strings.Join(script, "; "))); r.Verdict != want {
			t.Errorf("%q: got %s, want %s: %s", script, r.Verdict, want, r.Message)
		}
	}
}
