package proof

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func kinds(r result.Result) string {
	var all []string
	for _, step := range r.Steps {
		all = append(all, fmt.Sprintf("%s:%v", step.Kind, step.Held))
	}
	return strings.Join(all, " ")
}

func TestEveryChangeGetsABedThatWasNeverHealthy(t *testing.T) {
	l := &lab{}
	r := prove(t, l, logged(), full)
	if got, want := kinds(r), "control:true failure:true fix:true fix:true non-fix:true"; got != want {
		t.Errorf("the steps are %q, want %q", got, want)
	}
	for folder, want := range map[string]string{
		"control":   "deploy state",
		"failure":   "break deploy state cure deploy state",
		"fix-2":     "break deploy state cure 0s deploy state",
		"non-fix-1": "break deploy state nothing deploy state",
	} {
		if got := l.machines[folder].ran(); got != want {
			t.Errorf("%s ran %q, want %q", folder, got, want)
		}
	}
}

func TestLogsAreSavedBeforeTeardownOnlyWhereAStepFailed(t *testing.T) {
	l, s := &lab{}, stuck()
	s.Fixes[1] = fix("nothing")
	prove(t, l, s, full)
	for folder, m := range l.machines {
		if m.logsSaved != (folder == "fix-2") {
			t.Errorf("%s: logs saved is %v", folder, m.logsSaved)
		}
	}
}

func TestKeepKeepsOnlyTheFailuresBed(t *testing.T) {
	l := &lab{}
	prove(t, l, logged(), Options{Full: true, Keep: true})
	for folder, m := range l.machines {
		if m.kept != (folder == "failure") {
			t.Errorf("%s: kept is %v", folder, m.kept)
		}
	}
}

func TestATriggerThatWorksOnlyOnceIsFlaky(t *testing.T) {
	s := logged()
	var used atomic.Bool
	s.Trigger = func(ctx context.Context, b *bed.Bed) error {
		if used.Swap(true) {
			return nil
		}
		return scenario.Run("break")(ctx, b)
	}
	if r := prove(t, &lab{}, s, full); r.Verdict != result.Flaky {
		t.Errorf("got %s: %s", r.Verdict, kinds(r))
	}
}

func TestAFindingOutranksALaterBedsError(t *testing.T) {
	s := logged()
	s.Fixes[1], s.NonFixes[0] = fix("die"), advice("cure")
	if r := prove(t, &lab{}, s, full); r.Verdict != result.NonFixWorked {
		t.Errorf("got %s: %s", r.Verdict, kinds(r))
	}
}

func TestTheResultRecordsInputsInPlaceOfPinnedVersions(t *testing.T) {
	r := prove(t, &lab{}, logged(), Options{Base: tree("/same"), Candidate: tree("/mended")})
	want := []result.Input{{Role: "base", Component: "program", Dir: "/same"}, {Role: "candidate", Component: "program", Dir: "/mended"}}
	if !slices.Equal(r.Inputs, want) || len(r.Real) != 0 {
		t.Errorf("inputs %v, real parts %v", r.Inputs, r.Real)
	}
}

func TestAnInterruptAtAnyMomentIsAnErrorAndLeavesNoBed(t *testing.T) {
	for after := time.Duration(0); after < 90*time.Second; after += 1700 * time.Millisecond {
		synctest.Test(t, func(t *testing.T) {
			l, s := &lab{}, stuck()
			s.Fixes[0] = fix("cure 20s")
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(after, cancel)
			if r := Prove(ctx, l, s, full, nobody{}); r.Verdict != result.Error || r.Accepted {
				t.Errorf("after %s: got %s", after, r.Verdict)
			}
			for folder, m := range l.machines {
				if !m.removed {
					t.Errorf("after %s: %s is left", after, folder)
				}
			}
		})
	}
}

// Whatever the steps do, the verdict is proven exactly when each does what its part requires.
func TestProvenMeansThatEveryPartDidItsJob(t *testing.T) {
	random := rand.New(rand.NewPCG(12270, 12276))
	scripts := []string{"cure", "cure 10s", "nothing", "die", "die 5s", "fail"}
	pick := func(sound ...string) (string, bool) {
		from := sound
		if random.IntN(4) == 0 {
			from = scripts
		}
		script := from[random.IntN(len(from))]
		return script, slices.Contains(sound, script)
	}
	for range 300 {
		s := stuck()
		afterTrigger, triggerSound := pick("nothing")
		first, firstSound := pick("cure", "cure 10s")
		second, secondSound := pick("cure", "cure 10s")
		useless, uselessSound := pick("nothing")
		trigger(afterTrigger)(&s)
		s.Fixes, s.NonFixes = []scenario.Fix{fix(first), fix(second)}, []scenario.NonFix{advice(useless)}
		r := prove(t, &lab{}, s, full)
		if want := triggerSound && firstSound && secondSound && uselessSound; (r.Verdict == result.Proven) != want {
			t.Errorf("%q, fixes %q and %q, non-fix %q: got %s", afterTrigger, first, second, useless, r.Verdict)
		}
	}
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		scenario    scenario.Scenario
		script      string
		options     CheckOptions
		healthy     bool
		takesAtMost time.Duration
	}{
		"stuck":               {stuck(), "nothing", CheckOptions{}, false, glanceLasts},
		"failed":              {logged(), "nothing", CheckOptions{}, false, glanceLasts},
		"failed again":        {logged(), "nothing", CheckOptions{Rerun: true}, false, 0},
		"cured":               {logged(), "cure", CheckOptions{Rerun: true}, true, shortestHealthWindow},
		"recovering":          {stuck(), "cure 4s", CheckOptions{}, true, glanceLasts + window},
		"slow and waited for": {stuck(), "cure 60s", CheckOptions{Wait: true}, true, time.Minute + window},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m, start := &machine{faulty: true}, time.Now()
				if _, err := m.Bed().Run(t.Context(), c.script); err != nil {
					t.Fatal(err)
				}
				status, err := Check(t.Context(), m, c.scenario, nil, c.options)
				if simulated := time.Since(start); err != nil || status.Healthy != c.healthy || simulated > c.takesAtMost {
					t.Errorf("got %+v, %v after %s", status, err, simulated)
				}
			})
		})
	}
	if status, err := Check(t.Context(), &machine{diesAt: time.Now()}, stuck(), nil, CheckOptions{}); err == nil {
		t.Errorf("a dead bed is %+v, want an error", status)
	}
}

func TestOnlyASlowMachineRunsOneBedAtATime(t *testing.T) {
	for scale, want := range map[string]bool{"1": true, "8": false} {
		t.Setenv("KUBEREPRO_TIME_SCALE", scale)
		var acting atomic.Int32
		var overlapped atomic.Bool
		s := stuck()
		s.Action = func(context.Context, *bed.Bed) error {
			if acting.Add(1) > 1 {
				overlapped.Store(true)
			}
			defer acting.Add(-1)
			time.Sleep(time.Second)
			return nil
		}
		if r := prove(t, &lab{}, s, full); r.Verdict != result.Proven || overlapped.Load() != want {
			t.Errorf("at scale %s, the verdict is %s and beds overlapped is %v", scale, r.Verdict, overlapped.Load())
		}
	}
}
