//go:build e2e

// Package diagnosis tests diagnose on what the last run's real software printed.
package diagnosis

import (
	"cmp"
	"encoding/json"
	"errors"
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

func names(t *testing.T, all []scenario.Scenario, log string) []string {
	matches, err := diagnose.Log(t.Context(), all, "log", strings.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, m := range matches {
		found = append(found, m.Scenario.Name)
	}
	return found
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
		t.Fatalf("%s holds no proven scenario; run `make e2e` first", out)
	}
	for _, r := range proven {
		t.Run(r.Name, func(t *testing.T) {
			all, dir := catalogOf(t, r)
			control, failure := r.Steps[0], r.Steps[1]
			if found := names(t, all, read(t, out, control.Folder, "transcript.txt")); len(found) > 0 {
				t.Errorf("the control is taken for %v", found)
			}
			// The transcript goes on with the fix, whose output can rightly clear the suspicion.
			untilFix, _, _ := strings.Cut(read(t, out, failure.Folder, "transcript.txt"), "fix: "+r.Fixes[0])
			printed, _, _ := strings.Cut(failure.Evidence, "\nnot healthy: ") // the rest is our own words
			// Helm's message names no release, and alone must match nothing.
			if r.Name == "cilium-reinstall" {
				printed = commandThatPrinted(untilFix, printed)
			}
			for what, log := range map[string]string{"evidence": printed, "transcript": untilFix} {
				if found := names(t, all, log); len(found) == 0 || found[0] != r.Name {
					t.Errorf("the failure's %s is taken for %v", what, found)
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
