package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// withLogs saves a night in which each scenario logs its name and the day.
func withLogs(t *testing.T, day int, scenarios ...string) string {
	run := night(day, scenarios...)
	for i, r := range run.Scenarios {
		run.Scenarios[i].Steps = []result.Step{{Kind: result.Failure, Folder: r.Name + "/failure"}}
	}
	dir := saved(t, run)
	for _, r := range run.Scenarios {
		put(t, filepath.Join(dir, r.Name, "failure", "transcript.txt"), fmt.Sprintf("log of %s on day %d", r.Name, day))
	}
	return dir
}

func TestRowsThatAreNotInTheRunsGivenKeepTheirLogs(t *testing.T) {
	first := withLogs(t, 1, "a=proven", "b=fix-failed")
	out := siteOf(t, first)
	if err := os.RemoveAll(filepath.Join(first, "b")); err != nil {
		t.Fatal(err)
	}
	update(t, out, first)
	update(t, out, withLogs(t, 2, "a=proven"))
	for _, site := range []string{out, siteOf(t, out), siteOf(t, first, siteOf(t, out))} {
		hasAll(t, content(t, site, "scenario.a.html"), "log of a on day 2")
		hasAll(t, content(t, site, "scenario.b.html"), "log of b on day 1")
		if stored, _ := os.ReadDir(filepath.Join(site, output.Logs)); len(stored) != 2 {
			t.Errorf("the site stores %v, want only the logs of its two rows", stored)
		}
	}
	update(t, out, saved(t, night(3, "b=proven")))
	if page := content(t, out, "scenario.b.html"); strings.Contains(page, "log of b") {
		t.Error("a run shows the logs of the run before")
	}
}

func TestDamagedLogsAreAnErrorUntilTheyAreDeleted(t *testing.T) {
	out := siteOf(t, withLogs(t, 1, "a=proven"))
	file := filepath.Join(out, logsName(stamp(night(1).Started)+".json", "a"))
	put(t, file, "[{")
	if _, err := Site([]string{out}, out); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v", err)
	}
	hasAll(t, content(t, out, "scenario.a.html"), "log of a")
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	if update(t, out, out); strings.Contains(content(t, out, "scenario.a.html"), "log of a") {
		t.Error("deleted logs are still published")
	}
}
