package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

func TestMain(m *testing.M) {
	clock = func() time.Time { return night(7).Started }
	os.Exit(m.Run())
}

// night is a run of scenarios written as name=verdict.
func night(day int, scenarios ...string) result.Run {
	run := result.Run{Version: 1, Started: time.Date(2026, 1, day, 2, 0, 0, 0, time.UTC)}
	for _, s := range scenarios {
		name, verdict, _ := strings.Cut(s, "=")
		run.Scenarios = append(run.Scenarios, result.Result{
			Name: name, Report: "https://example.test/1", Verdict: result.Verdict(verdict), Accepted: verdict == "proven",
		})
	}
	return run
}

func saved(t testing.TB, run result.Run) string {
	t.Helper()
	dir := t.TempDir()
	if err := Write(dir, run); err != nil {
		t.Fatal(err)
	}
	return dir
}

func siteOf(t testing.TB, dirs ...string) string {
	t.Helper()
	out := t.TempDir()
	update(t, out, dirs...)
	return out
}

func update(t testing.TB, out string, dirs ...string) {
	t.Helper()
	if _, err := Site(dirs, out); err != nil {
		t.Fatal(err)
	}
}

func hasAll(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}

func content(t testing.TB, parts ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func put(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func shardOf(t *testing.T, index int, names ...string) string {
	run := night(1, names...)
	run.Started = run.Started.Add(time.Duration(index) * time.Minute)
	run.Shard = &result.Shard{Index: index, Count: 3, Selected: []string{"a", "b", "c", "d"}}
	return saved(t, run)
}

func TestShardsMergeOnlyWhole(t *testing.T) {
	one, two, three := shardOf(t, 1, "a=proven", "d=proven"), shardOf(t, 2, "b=error"), shardOf(t, 3, "c=proven")
	merged, _, err := read(filepath.Join(siteOf(t, three, one, two), output.Results))
	var names []string
	for _, r := range merged.Scenarios {
		names = append(names, r.Name)
	}
	if err != nil || merged.Shard != nil || !slices.Equal(names, []string{"a", "b", "c", "d"}) {
		t.Errorf("merged %v (%v)", names, err)
	}
	for says, dirs := range map[string][]string{
		"shard 2/3 of the run":        {one, three},
		"both hold shard 1/3":         {one, one, two, three},
		"each selected scenario once": {one, two, shardOf(t, 3, "a=proven")},
		"no such file":                {one, two, three, t.TempDir()},
	} {
		out := filepath.Join(t.TempDir(), "site")
		if _, err := Site(dirs, out); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%s: a site was written all the same", says)
		}
	}
}

func TestAFileCutOffAnywhereIsRefused(t *testing.T) {
	dir := saved(t, night(1, "a=proven", "b=fix-failed"))
	whole := strings.TrimSpace(content(t, dir, output.Results))
	bad := []string{"{}", "null", strings.Replace(whole, `"version": 1`, `"version": 2`, 1), strings.Replace(whole, `"a"`, `"../a"`, 1),
		strings.Replace(whole, "proven", "fine", 1)}
	for length := range len(whole) {
		bad = append(bad, whole[:length])
	}
	for _, text := range bad {
		put(t, filepath.Join(dir, output.Results), text)
		if _, err := Site([]string{dir}, t.TempDir()); err == nil {
			t.Errorf("this was accepted: %s", text)
		}
	}
}

func TestHistoryGrowsWholeAndNewFailuresComeFirst(t *testing.T) {
	first := saved(t, night(1, "a=proven", "b=fix-failed", "c=proven", "d=proven"))
	stored := strings.Replace(content(t, first, output.Results), "{", `{"fromALaterRelease": true,`, 1)
	put(t, filepath.Join(first, output.Results), stored)
	onCheckout := night(2, "d=not-reproduced")
	onCheckout.Started = onCheckout.Started.Add(time.Hour)
	onCheckout.Scenarios[0].Inputs = []result.Input{{Role: "base", Component: "kubespray"}}

	out := siteOf(t, saved(t, night(2, "a=proven", "b=fix-failed", "c=flaky")), siteOf(t, first), first)
	if _, err := Site([]string{saved(t, onCheckout)}, out); err != nil {
		t.Fatal(err)
	}
	index := content(t, out, "index.html")
	_, table, _ := strings.Cut(index, "<table>")
	order := strings.Join(slices.Compact(regexp.MustCompile(`scenario\.[a-z.]+html`).FindAllString(table, -1)), " ")
	if want := "scenario.c.html scenario.d.base.kubespray.html scenario.b.html scenario.a.html scenario.d.html"; order != want {
		t.Errorf("the rows are %s, want %s", order, want)
	}
	if marks := strings.Count(index, "<i class="); marks != 8 {
		t.Errorf("the histories have %d marks, want 8", marks)
	}
	if files, _ := resultFiles(out); len(files) != 3 || content(t, files[0]) != stored {
		t.Errorf("the history is %v, or its first run was changed", files)
	}
	if _, err := Site([]string{out}, first); err == nil {
		t.Error("a run's own folder was overwritten")
	}
}

func TestLogsStayText(t *testing.T) {
	const hostile = "<script>alert(1)</script>\x1b[31m\xff |`[x](y)` abcdef.0123456789abcdef"
	run := night(1, "a=fix-failed")
	r := &run.Scenarios[0]
	r.Title, r.Cause, r.Message, r.StandIns, r.Report = hostile, hostile, hostile, []string{hostile}, "javascript:alert(1)"
	r.Steps = []result.Step{
		{Kind: result.Fix, Name: hostile, Message: hostile, Evidence: "no <b>\n" + hostile, Signature: []string{"<script>", "(1)"}, Folder: "a/failure"},
		{Folder: "a/../../outside"}, {Folder: "a/link"},
	}
	dir := saved(t, run)
	put(t, filepath.Join(dir, "a", "failure", "transcript.txt"), "from the transcript"+hostile)
	put(t, filepath.Join(dir, "..", "outside", "private"), "not for the page")
	if err := os.Symlink("../../outside", filepath.Join(dir, "a", "link")); err != nil {
		t.Fatal(err)
	}
	out := siteOf(t, dir)
	page := content(t, out, "scenario.a.html")
	for _, never := range []string{"<script", "\x1b", "\xff", "0123456789abcdef", `href="javascript`, "not for the page"} {
		if strings.Contains(page+content(t, out, "index.html"), never) {
			t.Errorf("a page holds %q", never)
		}
	}
	for _, want := range []string{"no &lt;b&gt;\n<mark>&lt;script&gt;</mark>alert<mark>(1)</mark>", "from the transcript&lt;script&gt;"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	lines := strings.Split(strings.TrimSpace(content(t, out, "summary.md")), "\n")
	if row := lines[len(lines)-1]; strings.Count(row, "|") != 5 || strings.Count(row, "`") != 2 {
		t.Errorf("the summary's row is %q", row)
	}
}

// BenchmarkAYearOfNights has 30 scenarios a night, each with six steps and a kilobyte of evidence for each.
func BenchmarkAYearOfNights(b *testing.B) {
	defer func(before func() time.Time) { clock = before }(clock)
	clock = func() time.Time { return night(366).Started }
	earlier := b.TempDir()
	for day := range 365 {
		run := night(day + 1)
		for i := range 30 {
			step := result.Step{Kind: result.Fix, Name: "a fix", Evidence: strings.Repeat("a line of evidence, 32 bytes ok\n", 32)}
			run.Scenarios = append(run.Scenarios, result.Result{
				Name: fmt.Sprint("s", i), Verdict: result.Proven, Cause: strings.Repeat("cause ", 100), Steps: slices.Repeat([]result.Step{step}, 6),
			})
		}
		data, err := json.Marshal(run)
		if err != nil {
			b.Fatal(err)
		}
		put(b, filepath.Join(earlier, output.History, fmt.Sprint(day, ".json")), string(data))
	}
	for b.Loop() {
		siteOf(b, earlier)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
}
