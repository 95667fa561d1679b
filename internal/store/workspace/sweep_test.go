package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

type fakeEngine struct{ objects []docker.Object }

func (e *fakeEngine) Objects(_ context.Context, label, value string) ([]docker.Object, error) {
	return slices.DeleteFunc(slices.Clone(e.objects), func(o docker.Object) bool { return o.Labels[label] != value }), nil
}

func (e *fakeEngine) RemoveBed(context.Context, string) error { return nil }

func (e *fakeEngine) add(run *Run, edit func(labels map[string]string)) string {
	name, labels := run.NewBed()
	if edit != nil {
		edit(labels)
	}
	e.objects = append(e.objects, docker.Object{Kind: docker.Container, Labels: labels}, docker.Object{Kind: docker.Network, Labels: labels})
	return name
}

func begin(t *testing.T, home Home) *Run {
	t.Helper()
	run, err := home.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = run.End() })
	return run
}

func TestSweepRemovesOnlyWhatDeadRunsLeft(t *testing.T) {
	home, otherHome, engine := Home(t.TempDir()), Home(t.TempDir()), &fakeEngine{}
	live, liveElsewhere, dead := begin(t, home), begin(t, otherHome), begin(t, home)
	engine.add(live, nil)
	engine.add(liveElsewhere, nil)
	engine.add(dead, func(labels map[string]string) { labels[docker.OwnerLabel] = "someone@else" })
	leaked, replaced, kept := engine.add(dead, nil), engine.add(dead, nil), engine.add(dead, nil)
	for _, bed := range []string{replaced, kept} {
		if err := home.Keep(Kept{Scenario: "x", Bed: bed}); err != nil {
			t.Fatal(err)
		}
	}
	if err := dead.End(); err != nil {
		t.Fatal(err)
	}

	removed, err := home.Sweep(t.Context(), engine)
	if want := []string{leaked, replaced}; err != nil || !slices.Equal(removed, want) {
		t.Errorf("removed %v (%v), want %v", removed, err, want)
	}
	if _, err := os.Stat(dead.Dir); err == nil {
		t.Error("the dead run's folder is left")
	}
	if _, err := os.Stat(live.Dir); err != nil {
		t.Errorf("the live run's folder: %v", err)
	}

	if err := home.Forget("x"); err != nil {
		t.Fatal(err)
	}
	if removed, _ := home.Sweep(t.Context(), engine); !slices.Contains(removed, kept) {
		t.Errorf("a forgotten bed is not among %v", removed)
	}
}

func TestSweepSparesBedsWhileARecordCannotBeRead(t *testing.T) {
	home, engine := Home(t.TempDir()), &fakeEngine{}
	run := begin(t, home)
	if err := home.Keep(Kept{Scenario: "x", Bed: engine.add(run, nil)}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(home.KeptDir("x"), recordFile), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	_ = run.End()
	if removed, err := home.Sweep(t.Context(), engine); len(removed) > 0 || err != nil {
		t.Errorf("removed %v (%v)", removed, err)
	}
}

func TestSweepSparesAWarmBedOnlyWhileItIsOfUse(t *testing.T) {
	for name, c := range map[string]struct {
		bed          WarmBed
		held, spared bool
	}{
		"waiting":             {bed: WarmBed{Paused: time.Now()}, spared: true},
		"old":                 {bed: WarmBed{Paused: time.Now().Add(-WarmLife)}},
		"in use":              {bed: WarmBed{Paused: time.Now(), Taken: true}, held: true, spared: true},
		"taken by a dead run": {bed: WarmBed{Paused: time.Now(), Taken: true}},
	} {
		home, engine := Home(t.TempDir()), &fakeEngine{}
		run, cache := begin(t, home), home.WarmCache("x")
		c.bed.Name = engine.add(run, nil)
		release, err := cache.Hold(t.Context(), func() {})
		if err = errors.Join(err, cache.Write(Warm{Bed: &c.bed}), run.End()); err != nil {
			t.Fatal(err)
		}
		if t.Cleanup(release); !c.held {
			release()
		}
		if removed, err := home.Sweep(t.Context(), engine); err != nil || (len(removed) == 0) != c.spared {
			t.Errorf("%s: removed %v (%v)", name, removed, err)
		}
	}
}

func TestSweepRemovesTheCopiesOfKilledRunsAndKeepsTheirAnswers(t *testing.T) {
	home := Home(t.TempDir())
	stays := map[string]bool{
		"revisions/unfinished-1/file": false, "revisions/0123abc/file": true,
		"bisections/killed/clone/file": false, "bisections/killed/answers.json": true, "bisections/live/clone/file": true,
	}
	files := fstest.MapFS{}
	for name := range stays {
		files[name] = &fstest.MapFile{}
	}
	unlock, err := home.Lock(t.Context(), "live", func() {})
	if err = errors.Join(err, os.CopyFS(string(home), files)); err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if _, err := home.Sweep(t.Context(), &fakeEngine{}); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(home.Path(name)); (err == nil) != want {
			t.Errorf("%s: want it to stay: %v", name, want)
		}
	}
}
