package report

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// attempt is a run of the scenario a, some hours into the first night.
func attempt(hour int, verdict result.Verdict, input ...result.Input) result.Run {
	run := night(1, "a="+string(verdict))
	run.Started = run.Started.Add(time.Duration(hour) * time.Hour)
	run.Scenarios[0].Inputs = input
	run.Scenarios[0].Accepted = slices.Contains([]result.Verdict{result.Proven, result.Mended, result.NotApplicable}, verdict)
	return run
}

func tree(dir, commit string) result.Input {
	return result.Input{Role: "base", Component: "kubespray", Dir: dir, Commit: commit}
}

func withFix(run result.Run, name string) result.Run {
	if run.Scenarios[0].OwnFix = true; name != "" {
		run.Scenarios[0].Steps = []result.Step{{Kind: result.Fix, Name: name, Source: "yours"}}
	}
	return run
}

func suiteOf(t *testing.T, dir string) junitSuite {
	var read junitSuites
	if err := xml.Unmarshal([]byte(content(t, dir, output.JUnit)), &read); err != nil {
		t.Fatal(err)
	}
	return read.Suite
}

func TestNoRunHidesAnothersFailure(t *testing.T) {
	const failed, proven = result.ControlFailed, result.Proven
	image := func(id string) result.Input {
		return result.Input{Role: "base", Component: "cilium", Image: "cilium:dev", ImageID: id}
	}
	with := func(run result.Run, change func(*result.Result)) result.Run {
		change(&run.Scenarios[0])
		return run
	}
	try := func(hour int, verdict result.Verdict, template string) result.Run {
		return with(attempt(hour, verdict, tree("/a", "1")), func(r *result.Result) { r.Name, r.Report, r.Title = "try", "", template })
	}
	from := func(catalog string, hour int, verdict result.Verdict) result.Run {
		return with(attempt(hour, verdict), func(r *result.Result) { r.Catalog = catalog })
	}
	full := func(r *result.Result) { r.Flags = []string{"--full"} }
	repeated := func(r *result.Result) { r.Repeats = []result.Repeat{{Verdict: failed}, {Verdict: proven}} }
	retitled := func(r *result.Result) { r.Title = "better words" }
	edited := tree("/a", "1")
	edited.Modified = true
	for name, c := range map[string]struct {
		runs          []result.Run
		rows, failing int
	}{
		"two folders":                  {[]result.Run{attempt(0, failed, tree("/a", "1")), attempt(48, result.Mended, tree("/b", "2"))}, 2, 1},
		"one folder":                   {[]result.Run{attempt(0, failed, tree("/a", "1")), attempt(1, result.Mended, tree("/a", "2"))}, 2, 1},
		"one moment":                   {[]result.Run{attempt(0, failed, tree("/a", "1")), attempt(0, proven, tree("/a", "2"))}, 2, 1},
		"uncommitted changes":          {[]result.Run{attempt(0, failed, edited), attempt(1, proven, edited)}, 2, 1},
		"one tag":                      {[]result.Run{attempt(0, failed, image("1")), attempt(1, proven, image("2"))}, 2, 1},
		"a checkout moves":             {[]result.Run{attempt(0, failed, tree("/a", "1")), attempt(24, proven, tree("/a", "2"))}, 1, 0},
		"a tree runs again":            {[]result.Run{attempt(0, failed, tree("/a", "1")), attempt(1, proven, tree("/a", "1"))}, 1, 0},
		"two own fixes":                {[]result.Run{withFix(attempt(0, result.FixFailed), "a.sh"), withFix(attempt(48, proven), "b.sh")}, 2, 1},
		"a fix never reached":          {[]result.Run{withFix(attempt(0, failed), ""), withFix(attempt(24, proven), "a.sh")}, 1, 0},
		"two templates":                {[]result.Run{try(0, failed, "a.j2"), try(1, proven, "b.j2")}, 2, 1},
		"two templates, days apart":    {[]result.Run{try(0, failed, "a.j2"), try(48, proven, "b.j2")}, 2, 1},
		"tries that look alike":        {[]result.Run{try(0, failed, "a.j2"), try(1, proven, "a.j2")}, 2, 1},
		"failures that look alike":     {[]result.Run{try(0, failed, "a.j2"), try(1, failed, "a.j2")}, 2, 2},
		"passes that look alike":       {[]result.Run{try(0, proven, "a.j2"), try(1, proven, "a.j2")}, 2, 0},
		"a try each night":             {[]result.Run{try(0, failed, "a.j2"), try(24, proven, "a.j2")}, 1, 0},
		"two catalogs":                 {[]result.Run{from("/x", 0, failed), from("/y", 48, proven)}, 2, 1},
		"a catalog and ours":           {[]result.Run{from("", 0, failed), from("/y", 48, proven)}, 2, 1},
		"a catalog that may be edited": {[]result.Run{from("/x", 0, failed), from("/x", 1, proven)}, 2, 1},
		"a catalog passes twice":       {[]result.Run{from("/x", 0, proven), from("/x", 1, proven)}, 1, 0},
		"a catalog each night":         {[]result.Run{from("/x", 0, failed), from("/x", 24, proven)}, 1, 0},
		"one script's name twice":      {[]result.Run{withFix(attempt(0, failed), "a.sh"), withFix(attempt(1, failed), "a.sh")}, 2, 2},
		"a lesser proof":               {[]result.Run{with(attempt(0, failed), full), attempt(1, proven)}, 2, 1},
		"fewer repeats":                {[]result.Run{with(attempt(0, result.Flaky), repeated), attempt(1, proven)}, 2, 1},
		"a scenario is reworded":       {[]result.Run{attempt(0, failed), with(attempt(24, proven), retitled)}, 1, 0},
	} {
		first, second := saved(t, c.runs[0]), saved(t, c.runs[1])
		for _, out := range []string{siteOf(t, first, second), siteOf(t, siteOf(t, second, siteOf(t, first)), first)} {
			index, suite := content(t, out, output.Index), suiteOf(t, out)
			pages, _ := filepath.Glob(filepath.Join(out, output.Pages))
			if len(pages) != c.rows || suite.Tests != c.rows || suite.Failures != c.failing || strings.Count(index, "<i class=") != 2 ||
				strings.Contains(index, "Nothing failed") != (c.failing == 0) {
				t.Errorf("%s: got the pages %v and %+v", name, pages, suite)
			}
		}
	}
}

func TestPagesOfRowsThatAreGoneAreRemoved(t *testing.T) {
	out := siteOf(t, saved(t, attempt(0, result.FixFailed, tree("/a", "1"))), saved(t, attempt(1, result.Proven, tree("/a", "2"))))
	put(t, filepath.Join(out, "scenario.mine.html"), "mine")
	if _, err := Site([]string{saved(t, attempt(24, result.Proven, tree("/a", "3")))}, out); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(out)
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), "scenario.") })
	if len(entries) != 2 || entries[0].Name() != "scenario.a.base.kubespray.html" || entries[1].Name() != "scenario.mine.html" {
		t.Errorf("the pages are %v", entries)
	}
}

func TestANightThatProvesNothingIsRed(t *testing.T) {
	out := siteOf(t, saved(t, night(1, "a=proven", "b=proven")))
	tonight := saved(t, attempt(24, result.NotApplicable))
	overview, err := Site([]string{tonight}, out)
	if err != nil || !overview.NothingProven {
		t.Fatalf("got %+v (%v)", overview, err)
	}
	for _, dir := range []string{tonight, out} {
		if !strings.Contains(content(t, dir, output.Index), `<h1 class="toned bad">Nothing was proven`) || suiteOf(t, dir).Failures != 1 {
			t.Errorf("the page or JUnit is green: %+v", suiteOf(t, dir))
		}
	}
	if summary := content(t, out, output.Summary); !strings.Contains(summary, "nothing was proven") {
		t.Errorf("the summary is %s", summary)
	}
	if overview, err = Site([]string{saved(t, night(2, "b=proven"))}, out); err != nil || overview.NothingProven || suiteOf(t, out).Failures != 0 {
		t.Errorf("with one proof: %+v (%v)", overview, err)
	}
}
