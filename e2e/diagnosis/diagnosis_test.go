//go:build e2e

// Package diagnosis tests diagnose on what the last run's real software printed.
package diagnosis

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/diagnose"
	"github.com/kuberepro/kuberepro/scenarios"
)

const top = "../.."

// diagnosed searches logs as the command does: each on its own, and ranked together.
func diagnosed(t *testing.T, all []scenario.Scenario, logs map[string]string) (matches []diagnose.Match) {
	for name, log := range logs {
		found, err := diagnose.Log(t.Context(), catalog.ForDiagnosis(all), name, strings.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		matches = append(matches, found...)
	}
	return diagnose.Rank(matches)
}

// savedLogs are a bed's journals, pod logs and events.
func savedLogs(t *testing.T, dir string) map[string]string {
	files, _ := fs.Glob(os.DirFS(dir), "*.log") // the pattern is sound
	if len(files) == 0 {
		t.Fatalf("%s holds no logs; run `make e2e DIAGNOSIS=1` first", dir)
	}
	logs := map[string]string{}
	for _, file := range files {
		logs[file] = read(t, dir, file)
	}
	return logs
}

func read(t *testing.T, parts ...string) string {
	text, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// catalogOf returns the scenarios among which a result's must be found, and its folder.
func catalogOf(t *testing.T, r result.Result) (all []scenario.Scenario, dir string) {
	entries, err := catalog.ReadDir(cmp.Or(r.Catalog, filepath.Join(top, "scenarios")))
	i := slices.IndexFunc(entries, func(entry catalog.Entry) bool { return entry.Name == r.Name })
	if err != nil || i < 0 {
		t.Fatalf("%s is not in its catalog (%v)", r.Name, err)
	}
	if all = catalog.Scenarios(entries); r.Catalog != "" {
		all = append(all, scenarios.All()...)
	}
	return all, entries[i].Dir
}

func commandThatPrinted(transcript, line string) string {
	for command := range strings.SplitSeq(transcript, "\n\n") {
		if strings.Contains(command, line) {
			return command
		}
	}
	return ""
}

func TestTheLastRun(t *testing.T) {
	out := cmp.Or(os.Getenv("KUBEREPRO_MAKE_OUT"), "_artifacts")
	if !filepath.IsAbs(out) {
		out = filepath.Join(top, out)
	}
	var run result.Run
	if err := json.Unmarshal([]byte(read(t, out, "results.json")), &run); err != nil {
		t.Fatal(err)
	}
	proven := slices.DeleteFunc(run.Scenarios, func(r result.Result) bool { return r.Verdict != result.Proven })
	if len(proven) == 0 {
		t.Fatalf("%s holds no proven scenario; run `make e2e DIAGNOSIS=1` first", out)
	}
	for _, r := range proven {
		t.Run(r.Name, func(t *testing.T) {
			all, dir := catalogOf(t, r)
			control, failure := r.Steps[0], r.Steps[1]
			healthy := savedLogs(t, filepath.Join(out, control.Folder))
			healthy["transcript"] = read(t, out, control.Folder, "transcript.txt")
			for _, m := range diagnose.Only(diagnose.Sure, diagnosed(t, all, healthy)) {
				t.Errorf("the control is taken for %s: %v", m.Name(), m.Lines[0])
			}
			// The transcript goes on with scripts that no operator has run yet, and with the fix.
			untilFix, _, _ := strings.Cut(read(t, out, failure.Folder, "transcript.txt"), "fix: "+r.Advice[0].Name)
			untilFix, _, _ = strings.Cut(untilFix, "==== confirm")
			printed, _, _ := strings.Cut(failure.Evidence, "\nnot healthy: ") // the rest is our own words
			// Helm's message names no release, and alone must match nothing.
			if r.Name == "cilium-reinstall" {
				printed = commandThatPrinted(untilFix, printed)
			}
			broken := savedLogs(t, filepath.Join(out, failure.Folder))
			broken["transcript"] = untilFix
			for what, logs := range map[string]map[string]string{"evidence": {"evidence": printed}, "whole bed": broken} {
				if found := diagnosed(t, all, logs); len(found) == 0 {
					t.Errorf("nothing is found in the failure's %s", what)
				} else if found[0].Name() != r.Name {
					t.Errorf("the failure's %s is taken for %s: %v", what, found[0].Name(), found[0].Lines[0])
				}
			}
			if os.Getenv("UPDATE") != "" {
				logs := filepath.Join(dir, "logs")
				if err := errors.Join(os.MkdirAll(logs, 0o755), os.WriteFile(filepath.Join(logs, "failure.log"), []byte(printed+"\n"), 0o644)); err != nil {
					t.Error(err)
				}
			}
		})
	}
}
