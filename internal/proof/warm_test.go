package proof

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

func (m *machine) Pause(context.Context) (string, error) { return "paused", nil }

func (b blueprint) Identity(context.Context, string) (string, error) { return "inputs" + b.edit, nil }

func (b blueprint) Resume(context.Context, string, string) (Machines, error) {
	if b.paused == nil {
		return nil, errors.New("no such bed")
	}
	return b.paused, nil
}

// bench is a user who tries one fix after another.
type bench struct {
	t        *testing.T
	scenario scenario.Scenario
	cache    workspace.WarmCache
	paused   *machine
	edit     string
}

func (b *bench) perform(part func(context.Context, Lab, scenario.Scenario, Options, Observer) result.Result, own OwnFix) (result.Result, *lab, string) {
	l, out := &lab{paused: b.paused, edit: b.edit, transcribes: true}, b.t.TempDir()
	return part(b.t.Context(), l, b.scenario, Options{Out: out, WarmCache: &b.cache, Own: own}, nobody{}), l, out
}

func (b *bench) try(script string) (result.Result, *lab, string) {
	return b.perform(Prove, OwnFix{Script: &Script{Name: "mine", Text: script, Limit: time.Minute}})
}

// warmed has had one run, and has the next bed ready.
func warmed(t *testing.T, s scenario.Scenario) *bench {
	b := &bench{t: t, scenario: guarded(s), cache: workspace.Home(t.TempDir()).WarmCache(s.Name)}
	if r, l, _ := b.try("nothing"); r.Verdict != result.FixFailed || len(l.machines) != 2 || len(r.Caveats) > 0 {
		t.Fatalf("the first run is %s on %d beds: %s %v", r.Verdict, len(l.machines), r.Message, r.Caveats)
	}
	r, l, _ := b.perform(Break, OwnFix{})
	if b.paused = l.machines["failure"]; r.Verdict != result.Proven || b.paused.removed || b.paused.kept {
		t.Fatalf("making the bed gives %s: %s", r.Verdict, r.Message)
	}
	time.Sleep(5 * time.Minute)
	return b
}

func TestAWarmRunStartsNoBedAndJudgesAsAnyOther(t *testing.T) {
	for _, s := range []scenario.Scenario{logged(), stuck()} {
		for script, want := range map[string]result.Verdict{"cure": result.Proven, "nothing": result.FixFailed, "cure; store other": result.FixFailed} {
			synctest.Test(t, func(t *testing.T) {
				b := warmed(t, s)
				r, l, out := b.try(script)
				if r.Verdict != want || len(l.machines) > 0 || !b.paused.removed || !strings.HasPrefix(kinds(r), "control:true failure:true fix:") {
					t.Errorf("%s: %s with %s, on %d new beds: %s", script, r.Verdict, kinds(r), len(l.machines), r.Message)
				}
				if said := strings.Join(r.Caveats, " "); !strings.Contains(said, "control did not run again") || !strings.Contains(said, "paused for 5m") {
					t.Errorf("the caveats are %q", said)
				}
				for _, step := range r.Steps {
					if text, err := os.ReadFile(filepath.Join(out, step.Folder, TranscriptFile)); string(text) != filepath.Base(step.Folder) {
						t.Errorf("the transcript of the %s is %q: %v", step.Kind, text, err)
					}
				}
			})
		}
	}
}

func TestAWarmBedInDoubtIsNotUsed(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*bench)
		newBeds   int
	}{
		"a fix has run on it":   {func(b *bench) { b.try("mute") }, 1},
		"it has cured itself":   {func(b *bench) { b.paused.faulty = false }, 1},
		"it has lost something": {func(b *bench) { b.paused.data = "other" }, 1},
		"it has died":           {func(b *bench) { b.paused.diesAt = time.Now() }, 1},
		"it is gone":            {func(b *bench) { b.paused = nil }, 1},
		"it is old":             {func(*bench) { time.Sleep(workspace.WarmLife) }, 1},
		"an input has changed":  {func(b *bench) { b.edit = "edited" }, 2},
		"the record is damaged": {func(b *bench) { _ = os.WriteFile(b.cache.Path("bed.json"), []byte("{"), 0o600) }, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			b := warmed(t, logged())
			c.meanwhile(b)
			r, l, _ := b.try("nothing")
			if r.Verdict != result.FixFailed || len(l.machines) != c.newBeds || strings.Contains(strings.Join(r.Caveats, " "), "paused") {
				t.Errorf("%s: %s on %d new beds, with %q", name, r.Verdict, len(l.machines), r.Caveats)
			}
		})
	}
}

func TestOnlyWhatHeldIsCached(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, scenario: logged(), cache: workspace.Home(t.TempDir()).WarmCache("fire")}
		b.scenario.Action = scenario.Run("fail otherwise")
		run, _, _ := b.try("cure")
		_, l, _ := b.perform(Break, OwnFix{})
		if warm := b.cache.Read(); run.Verdict != result.ControlFailed || warm.Control != nil || warm.Bed != nil || !l.machines["failure"].removed {
			t.Errorf("after %s, the cache has %+v", run.Verdict, warm)
		}
	})
}
