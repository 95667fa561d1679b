package report

import (
	"html"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

func siteOfRuns(t *testing.T, runs ...result.Run) string {
	var dirs []string
	for _, run := range runs {
		dirs = append(dirs, saved(t, run))
	}
	return siteOf(t, dirs...)
}

// newsOf returns the front page above its table.
func newsOf(t *testing.T, site string) string {
	top, _, _ := strings.Cut(content(t, site, output.Index), "<table>")
	return html.UnescapeString(top)
}

func TestThePageOpensWithWhatChanged(t *testing.T) {
	tonight := night(2, "same=proven", "lasting=fix-failed", "broke=control-failed", "healed=proven", "added=proven")
	tonight.Scenarios[2].Message = "the first line\nthe second line"
	tonight.Scenarios[2].Steps = []result.Step{{Held: true, Evidence: "what held"}, {Evidence: "what was seen"}}
	site := siteOfRuns(t, night(1, "same=proven", "lasting=fix-failed", "broke=proven", "healed=flaky"), tonight)
	summary, _, _ := strings.Cut(content(t, site, output.Summary), "| Scenario")
	for text, want := range map[string]bool{
		"broke": true, "healed": true, "the second line": true, "what was seen": true,
		"what held": false, "same": false, "lasting": false, "added": false, "Nothing has changed": false,
	} {
		if strings.Contains(newsOf(t, site), text) != want || strings.Contains(summary, text) != want {
			t.Errorf("has %q: want %v in\n%s\nand in\n%s", text, want, newsOf(t, site), summary)
		}
	}
	if top := newsOf(t, siteOfRuns(t, night(1, "a=flaky"), night(2, "a=flaky"))); !strings.Contains(top, "Nothing has changed") {
		t.Errorf("two like nights give %s", top)
	}
	if top := newsOf(t, saved(t, night(1, "a=flaky"))); strings.Contains(top, "changed") {
		t.Errorf("one run has nothing to compare with, but gives %s", top)
	}
}

func TestAnOldFailureIsNotNew(t *testing.T) {
	old := night(-365, "a=fix-failed")
	for _, site := range []string{siteOfRuns(t, old, night(1, "b=proven")), siteOfRuns(t, old)} {
		for _, page := range []string{output.Index, output.Summary, "scenario.a.html"} {
			if text := content(t, site, page); strings.Contains(text, "· new") || strings.Contains(text, "(new)") || !strings.Contains(text, "Not run for 3") {
				t.Errorf("%s is\n%s", page, text)
			}
		}
	}
}

func TestAFailureOnATreeGivesItsBisection(t *testing.T) {
	const good, bad = result.Proven, result.FixFailed
	on := func(day int, verdict result.Verdict, commit string, more ...result.Input) result.Run {
		return attempt(24*day, verdict, append(more, tree("/my tree", commit))...)
	}
	ansible := func(commit string) result.Input {
		return result.Input{Role: "base", Component: "ansible", Dir: "/a", Commit: commit}
	}
	edited := on(1, bad, "c2")
	edited.Scenarios[0].Inputs[0].Modified = true
	const command = "kuberepro bisect a 'kubespray=/my tree' "
	for want, runs := range map[string][][]result.Run{
		command + "--from c2 --to c4":                      {{on(0, good, "c1"), on(1, good, "c2"), on(2, result.Error, "c3"), on(3, bad, "c4"), on(4, bad, "c5")}},
		command + "--from c1 --to c2 --base ansible=/a@a1": {{on(0, good, "c1", ansible("a1")), on(1, bad, "c2", ansible("a1"))}},
		"": {
			{on(0, good, "c1"), on(1, bad, "c1")},
			{on(0, good, "c1"), edited},
			{on(0, good, "c1"), on(1, result.Error, "c2")},
			{on(0, good, "c1"), on(1, bad, "c2"), on(2, good, "c3")},
			{on(0, good, "c1", ansible("a1")), on(1, bad, "c2", ansible("a2"))},
		},
	} {
		for i, history := range runs {
			index := content(t, siteOfRuns(t, history...), output.Index)
			if got := html.UnescapeString(regexp.MustCompile(`kuberepro bisect[^<]*`).FindString(index)); got != want {
				t.Errorf("history %d gives %q, want %q", i, got, want)
			}
		}
	}
}

func TestEachBarLeadsToItsRun(t *testing.T) {
	onBranch := tree("/a", "0123456789abcdef")
	onBranch.Ref = "release-2.29"
	earlier := attempt(0, result.FixFailed, onBranch)
	earlier.Scenarios[0].Message = "the earlier reason"
	site := siteOf(t, siteOfRuns(t, earlier), saved(t, attempt(24, result.Proven, onBranch)), saved(t, earlier))
	index := content(t, site, output.Index)
	bars := regexp.MustCompile(`href="([^"#]+)#([^"]+)"`).FindAllStringSubmatch(index, -1)
	if len(bars) != 2 || !strings.Contains(index, "release-2.29 at 0123456789ab") {
		t.Fatalf("want two bars, and the ref with its commit, in %s", index)
	}
	for i, verdict := range []string{"fix-failed", "proven"} {
		_, entry, _ := strings.Cut(content(t, site, bars[i][1]), `id="`+bars[i][2]+`"`)
		entry, _, _ = strings.Cut(entry, "</div>")
		file := regexp.MustCompile(`href="(history/[^"]+)"`).FindStringSubmatch(entry)
		if file == nil || !strings.Contains(content(t, site, filepath.FromSlash(file[1])), verdict) || strings.Contains(entry, "the earlier reason") != (i == 0) {
			t.Errorf("the bar of %s leads to %s", verdict, entry)
		}
	}
}
