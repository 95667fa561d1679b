package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// earlierSites were written by those commits' own code.
var earlierSites = []string{"testdata/site-c6348e7", "testdata/site-c958f83"}

func copyOf(t *testing.T, dir string) string {
	out := t.TempDir()
	if err := os.CopyFS(out, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestTheFirstReleasesResultsOpenWhole(t *testing.T) {
	run, stored, err := read(filepath.Join(earlierSites[0], output.Results))
	if err != nil {
		t.Fatal(err)
	}
	advice := []result.Advice{{Kind: result.Fix, Name: "reboot"}, {Kind: result.Fix, Name: "remount"}, {Kind: result.NonFix, Name: "wait"}}
	if !reflect.DeepEqual(run.Scenarios[0].Advice, advice) || !run.Scenarios[1].Steps[0].Passed() || run.Scenarios[0].Steps[1].Passed() {
		t.Errorf("got %+v", run.Scenarios)
	}
	run.Scenarios[0].Advice, run.Scenarios[1].Steps[0].MendedAsExpected = nil, false
	written, err := json.Marshal(run)
	var before, after map[string]any
	if err != nil || json.Unmarshal(stored, &before) != nil || json.Unmarshal(written, &after) != nil {
		t.Fatalf("got %s (%v)", written, err)
	}
	first := before["scenarios"].([]any)[0].(map[string]any)
	delete(first, "fixes")
	delete(first, "nonFixes")
	if !reflect.DeepEqual(before, after) {
		t.Errorf("%s\nbecame %s", stored, written)
	}
}

func TestAnEarlierReleasesSiteIsUpdatedWhole(t *testing.T) {
	for _, earlier := range earlierSites {
		out := copyOf(t, earlier)
		put(t, filepath.Join(out, "scenario.mine.html"), "mine")
		for day := 2; day <= 3; day++ {
			update(t, out, saved(t, night(day, "c=proven")))
			hasAll(t, content(t, out, "scenario.a.kubernetes.v1.35.4.base.kubespray.html"), "<b>remount</b>", "<b>wait</b>", "still read-only",
				"a stand-in playbook", "a/failure/transcript.txt", "<pre>the log of a: 1 &lt; 2 &amp;&amp; &lt;/pre&gt; &#34;ends&#34;\n</pre>")
			if page := content(t, out, "scenario.b.html"); strings.Contains(page, "FAIL") || !strings.Contains(page, "the log of b") {
				t.Errorf("%s: the page of what is mended is %s", earlier, page)
			}
		}
		const first = "history/20260101T020000.000000000Z.json"
		if content(t, out, first) != content(t, earlier, first) || content(t, out, "scenario.mine.html") != "mine" {
			t.Errorf("%s: its history or the user's page has changed", earlier)
		}
	}
}

func TestAnEarlierReleasesOutFolderTakesANewRun(t *testing.T) {
	for _, earlier := range earlierSites {
		out := copyOf(t, earlier)
		for _, run := range []result.Run{night(2, "c=proven"), night(3, "b=proven")} {
			if err := Write(out, run); err != nil {
				t.Errorf("%s: %v", earlier, err)
			}
		}
	}
}

func TestAStoredRunThatWasDatedInTheFutureHidesNoFailure(t *testing.T) {
	const future = 100 * 365 * 24
	reported := ".reported-" + stamp(attempt(2, "").Started)
	for name, c := range map[string]struct {
		stored  result.Run
		suffix  string
		sound   result.Run
		failing int
	}{
		"a pass":                       {attempt(future, result.Proven), "", attempt(1, result.FixFailed), 1},
		"a pass whose date has come":   {attempt(5, result.Proven), reported, attempt(1, result.FixFailed), 1},
		"a failure":                    {attempt(future, result.FixFailed), reported, attempt(1, result.Proven), 1},
		"a failure, and a later night": {attempt(future, result.FixFailed), reported, attempt(24, result.Proven), 0},
	} {
		earlier, file := t.TempDir(), filepath.Join(output.History, stamp(c.stored.Started)+c.suffix+".json")
		put(t, filepath.Join(earlier, file), content(t, saved(t, c.stored), output.Results))
		out := siteOf(t, siteOf(t, earlier), saved(t, c.sound))
		if suite := suiteOf(t, out); suite.Failures != c.failing || !exists(filepath.Join(out, file)) || strings.Count(content(t, out, output.Index), "<i class=") != 2 {
			t.Errorf("%s: got %+v", name, suite)
		}
	}
}

func TestARunDatedInTheFutureIsRefused(t *testing.T) {
	run, sound := night(7, "a=proven"), saved(t, night(1, "a=flaky"))
	run.Started = run.Started.Add(30 * time.Second)
	siteOf(t, saved(t, run))
	run.Started = run.Started.Add(time.Minute)
	ahead, site, absent := saved(t, run), siteOf(t, sound), filepath.Join(t.TempDir(), "site")
	before := content(t, site, output.List)
	for _, out := range []string{site, absent} {
		if _, err := Site([]string{saved(t, night(2, "a=proven")), ahead}, out); err == nil || !strings.Contains(err.Error(), ahead+"/results.json is dated 2026-01-07 02:01") {
			t.Errorf("got %v", err)
		}
	}
	if files, _ := resultFiles(site); len(files) != 1 || content(t, site, output.List) != before || exists(absent) {
		t.Error("something was written")
	}
}
