package promises

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/report"
)

// Together these files use every key of kuberepro.io/v1 as c958f83 had it.
func TestTheReleasesScenarioFilesLoad(t *testing.T) {
	entries, err := catalog.ReadDir("testdata/scenarios")
	if err != nil || len(entries) != 12 {
		t.Fatalf("got %d scenarios (%v)", len(entries), err)
	}
	s := entries[slices.IndexFunc(entries, func(e catalog.Entry) bool { return e.Name == "other-keys" })]
	var typed []string
	for _, command := range s.Fixes[0].Commands {
		typed = append(typed, command.Run)
	}
	if want := []string{"mode: 0600\nenabled: no"}; !slices.Equal(typed, want) {
		t.Errorf("the fix is %q, want %q", typed, want)
	}
	if !s.Bed.FeatureGates["SomeGate"] || s.Project != "rare" || s.Diagnosis.Confirm.Run != "echo yes" {
		t.Errorf("got %+v", s.Scenario)
	}
}

func TestTheReleasesResultsOpenWhole(t *testing.T) {
	for _, dir := range []string{"testdata/results-c6348e7", "testdata/results-c958f83"} {
		site := t.TempDir()
		if _, err := report.Site([]string{dir}, site); err != nil {
			t.Fatal(err)
		}
		history, _ := filepath.Glob(filepath.Join(site, "history", "*.json")) // the pattern is sound
		if len(history) != 1 {
			t.Fatalf("the history of %s is %q", dir, history)
		}
		for _, written := range append(history, filepath.Join(site, "results.json")) {
			got := fieldsOf(t, written)
			for path, want := range fieldsOf(t, filepath.Join(dir, "results.json")) {
				// No doc names these two, which only repeat the names under advice.
				if doubled := strings.Contains(path, ".fixes.") || strings.Contains(path, ".nonFixes."); !doubled && got[path] != want {
					t.Errorf("%s in %s is %s, and in %s it was %s", path, filepath.Base(written), got[path], dir, want)
				}
			}
		}
	}
}

// fieldsOf gives each value of a JSON file by its path.
func fieldsOf(t *testing.T, file string) map[string]string {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	fields := map[string]string{}
	var add func(path string, value json.RawMessage)
	add = func(path string, value json.RawMessage) {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		var text string
		switch {
		case json.Unmarshal(value, &object) == nil:
			for key, inner := range object {
				add(path+"."+key, inner)
			}
		case json.Unmarshal(value, &list) == nil:
			for i, inner := range list {
				add(fmt.Sprint(path, ".", i), inner)
			}
		case json.Unmarshal(value, &text) == nil:
			fields[path] = text
		default:
			fields[path] = string(value)
		}
	}
	add("", data)
	return fields
}
