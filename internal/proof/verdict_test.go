package proof

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

type verdictCase struct {
	name    string
	change  func(*scenario.Scenario)
	options Options
	want    result.Verdict
	says    string // in the message or the evidence
	broke   []string
}

func prove(t *testing.T, l *lab, s scenario.Scenario, options Options) (r result.Result) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { r = Prove(t.Context(), l, s, options, nobody{}) })
	for folder, m := range l.machines {
		if m.removed == m.kept {
			t.Errorf("the bed %s: removed %v, kept %v", folder, m.removed, m.kept)
		}
	}
	return r
}

func checkVerdicts(t *testing.T, base func() scenario.Scenario, cases []verdictCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := base()
			if c.change != nil {
				c.change(&s)
			}
			r := prove(t, &lab{}, s, c.options)
			said := joinLines(r.Message, joinLines(slices.Clone(r.Caveats)...))
			var broke []string
			for _, step := range r.Steps {
				said, broke = said+"\n"+joinLines(step.Evidence, joinLines(step.Checked...)), append(broke, step.Broke...)
			}
			if failed := slices.ContainsFunc(r.Steps, func(step result.Step) bool { return !step.Passed() }); failed && r.Accepted {
				t.Errorf("the result is accepted, and a step reads as failed: %+v", r.Steps)
			}
			if !slices.Equal(broke, c.broke) {
				t.Errorf("the steps broke %q, want %q", broke, c.broke)
			}
			if r.Verdict != c.want || !strings.Contains(said, c.says) {
				t.Errorf("got %s, want %s with %q in:\n%s", r.Verdict, c.want, c.says, said)
			}
			if want := c.want == result.Proven || c.want == result.Mended && c.options.ExpectMended; r.Accepted != want {
				t.Errorf("accepted is %v, want %v", r.Accepted, want)
			}
		})
	}
}

func trigger(script string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) { s.Trigger = scenario.Steps(s.Trigger, scenario.Run(script)) }
}

func fixIs(i int, script string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) { s.Fixes[i] = fix(script) }
}

func adviceIs(script string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) { s.NonFixes[0] = advice(script) }
}

func userScript(text string) Options {
	return Options{Own: OwnFix{Script: &Script{Name: "mine.sh", Text: text, Limit: time.Minute}}}
}

func tree(dir string) source.Set { return source.Set{"program": {Dir: dir}} }

var full = Options{Full: true}

func TestVerdictsOfBothKindsOfSymptom(t *testing.T) {
	unanswered := func(context.Context, *bed.Bed) (scenario.Finding, error) {
		return scenario.Finding{}, errors.New("kubectl: connection refused")
	}
	// unansweredWhileBroken would pass for "not healthy", were an error taken for a no.
	unansweredWhileBroken := func(s *scenario.Scenario) {
		sound := s.Health.Probe
		s.Health.Probe = func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
			if finding, err := sound(ctx, b); finding.Holds || err != nil {
				return finding, err
			}
			return unanswered(ctx, b)
		}
	}
	cases := []verdictCase{
		{name: "everything holds", options: full, want: result.Proven, says: "disk on fire"},
		{name: "the trigger does nothing", change: func(s *scenario.Scenario) { s.Trigger = scenario.Run("nothing") }, want: result.Mended},
		{name: "the trigger fails", change: trigger("fail no such file"), want: result.Error, says: "no such file"},
		{name: "the setup breaks the control", change: func(s *scenario.Scenario) { s.Setup = s.Trigger }, want: result.ControlFailed},
		{name: "the setup fails", change: func(s *scenario.Scenario) { s.Setup = scenario.Run("fail oops") }, want: result.Error, says: "oops"},
		{name: "another failure shows", change: func(s *scenario.Scenario) { s.Symptom.Signature.Line = []string{"flood"} }, want: result.NotReproduced},
		{name: "text that must be absent shows", change: func(s *scenario.Scenario) { s.Symptom.Signature.Absent = []string{"disk"} }, want: result.NotReproduced},
		{
			name:   "the health check cannot fail",
			change: func(s *scenario.Scenario) { s.Health.Probe = scenario.Prints("nothing", "nothing", "") },
			want:   result.NotReproduced, says: "the health check passes",
		},
		{name: "the fix does nothing", change: fixIs(0, "nothing"), want: result.FixFailed},
		{name: "the fix cannot be applied", change: fixIs(0, "fail typo"), want: result.Error, says: "typo"},
		{name: "another fix does nothing", change: fixIs(1, "nothing"), options: full, want: result.FixFailed},
		{name: "other fixes wait for --full", change: fixIs(1, "nothing"), want: result.Proven},
		{name: "a non-fix works", change: adviceIs("cure"), options: full, want: result.NonFixWorked},
		{
			name:    "a non-fix leaves another symptom than it states",
			change:  func(s *scenario.Scenario) { s.NonFixes[0].Symptom = scenario.Logged("flood") },
			options: full, want: result.NotReproduced,
		},
		{name: "the bed dies with the trigger", change: trigger("die"), want: result.Error, says: "died"},
		{name: "the bed dies with the fix", change: fixIs(0, "die"), want: result.Error, says: "died"},
		{name: "the bed dies with a non-fix", change: adviceIs("die"), options: full, want: result.Error, says: "died"},
		{name: "the probe never answers", change: func(s *scenario.Scenario) { s.Health.Probe = unanswered }, want: result.Error, says: "refused"},
		{name: "the probe errors only on the broken bed", change: unansweredWhileBroken, want: result.Error, says: "refused"},
		{name: "the probe hangs", change: func(s *scenario.Scenario) { s.Health.Probe = scenario.Prints("x", "hang", "") }, want: result.Error, says: "no answer"},
		{name: "the action hangs", change: func(s *scenario.Scenario) { s.Action = scenario.Run("hang") }, want: result.Error, says: "deadline"},
		{name: "the scenario is incomplete", change: func(s *scenario.Scenario) { s.Fixes = nil }, want: result.Error, says: "needs a fix"},

		{name: "the user's script cures", change: fixIs(0, "nothing"), options: userScript("cure"), want: result.Proven},
		{name: "the user's script does nothing", options: userScript("nothing"), want: result.FixFailed},
		{name: "the user's script fails", options: userScript("fail no such flag"), want: result.FixFailed, says: "no such flag"},
		{name: "the user's script hangs", options: userScript("hang"), want: result.FixFailed, says: "still trying"},
		{name: "the user's script kills the bed", options: userScript("die"), want: result.Error},
		{name: "the user's setting cures", change: fixIs(0, "nothing"), options: Options{Own: OwnFix{Settings: []Setting{{"a", "b"}}}}, want: result.Proven},
		{name: "the candidate is mended", change: fixIs(0, "nothing"), options: Options{Candidate: tree("/mended")}, want: result.Proven},
		{name: "the candidate is unchanged", options: Options{Candidate: tree("/same")}, want: result.FixFailed},
		{name: "the candidate's base is mended already", options: Options{Base: tree("/mended"), Candidate: tree("/mended")}, want: result.Mended},
		{name: "mended as expected", options: Options{Base: tree("/mended"), ExpectMended: true}, want: result.Mended},
		{name: "not mended as expected", options: Options{ExpectMended: true}, want: result.FixFailed, says: "expected to be mended"},
	}
	t.Run("logged", func(t *testing.T) { checkVerdicts(t, logged, cases) })
	t.Run("stuck", func(t *testing.T) { checkVerdicts(t, stuck, cases) })
}

func TestVerdictsOverTime(t *testing.T) {
	oldLine := func(s *scenario.Scenario) {
		s.Symptom.In = func(context.Context, *bed.Bed) ([]scenario.Line, error) {
			return []scenario.Line{{At: time.Now().Add(-time.Hour), Text: "waiting: disk on fire"}}, nil
		}
	}
	checkVerdicts(t, stuck, []verdictCase{
		{name: "the stuck state clears within its window", change: trigger("cure 19s"), want: result.Mended},
		{name: "the only matching line is an old one", change: oldLine, want: result.NotReproduced, says: "no new line"},
		{name: "the bed dies within the window", change: trigger("die 10s"), want: result.Error, says: "died"},
		{name: "the bed dies while a fix is awaited", change: fixIs(0, "die 89s"), want: result.Error, says: "died"},
		{name: "the fix takes almost all its time", change: fixIs(0, "cure 89s"), want: result.Proven},
		{name: "the fix takes too long", change: fixIs(0, "cure 92s"), want: result.FixFailed, says: "stuck"},
		{
			name:    "a non-fix works, more slowly than the fix",
			change:  func(s *scenario.Scenario) { s.Fixes[0], s.NonFixes[0] = fix("cure 30s"), advice("cure 55s") },
			options: full, want: result.NonFixWorked,
		},
		{
			name: "the stuck program is dead",
			change: func(s *scenario.Scenario) {
				s.Symptom.Signature, s.Symptom.In = scenario.Signature{}, nil
				trigger("silence")(s)
			},
			want: result.NotReproduced, says: "no sign of life",
		},
		{
			name: "the sign of life comes late",
			change: func(s *scenario.Scenario) {
				s.Symptom.Alive = func(context.Context, *bed.Bed) ([]scenario.Line, error) {
					return []scenario.Line{{At: time.Now().Truncate(45 * time.Second), Text: "tick"}}, nil
				}
			},
			want: result.Proven, says: "alive: tick",
		},
	})
}

func TestVerdictsWhenNoBedStarts(t *testing.T) {
	missing := &prereq.MissingError{What: "a flux capacitor", Remedy: "buy one"}
	for name, c := range map[string]struct {
		lab      *lab
		options  Options
		want     result.Verdict
		accepted bool
	}{
		"a build fails":            {&lab{prepareErr: errors.New("no space")}, Options{AllowSkip: true}, result.Error, false},
		"something is missing":     {&lab{prepareErr: missing}, Options{}, result.Skipped, false},
		"skipping is allowed":      {&lab{prepareErr: missing}, Options{AllowSkip: true}, result.Skipped, true},
		"the control cannot start": {&lab{startErr: map[string]error{"control": errors.New("x")}}, Options{}, result.Error, false},
		"the failure cannot start": {&lab{startErr: map[string]error{"failure": errors.New("x")}}, Options{}, result.Error, false},
		"a later bed cannot start": {&lab{startErr: map[string]error{"non-fix-1": errors.New("x")}}, full, result.Error, false},
	} {
		t.Run(name, func(t *testing.T) {
			if r := prove(t, c.lab, stuck(), c.options); r.Verdict != c.want || r.Accepted != c.accepted {
				t.Errorf("got %s (accepted %v), want %s (%v): %s", r.Verdict, r.Accepted, c.want, c.accepted, r.Message)
			}
		})
	}
}
