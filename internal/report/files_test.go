package report

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

func TestAUsersFileIsNeverReplaced(t *testing.T) {
	run := night(1, "a=proven")
	input := saved(t, run)
	for name, text := range map[string]string{
		output.Index: "<!doctype html><title>kuberepro</title>", "scenario.a.html": "mine", output.Results: `{"version": 1}`,
		output.JUnit: `<testsuites><testsuite name="mine">`, output.Summary: "## kuberepro: my notes\n", output.History: "mine", output.List: "mine",
		"history/" + stamp(run.Started) + ".json": "{}",
	} {
		out := t.TempDir()
		put(t, filepath.Join(out, name), text)
		_, err := Site([]string{input}, out)
		refusals := []error{err}
		if name != output.Summary && !strings.HasPrefix(name, output.History) {
			refusals = append(refusals, Write(out, run))
		}
		for _, err := range refusals {
			if entries, _ := os.ReadDir(out); err == nil || !strings.Contains(err.Error(), name) || len(entries) != 1 || content(t, out, name) != text {
				t.Errorf("%s: got %v, and the files %v", name, err, entries)
			}
		}
	}
}

func TestASiteInUseIsRefusedAndARefusalUnlocks(t *testing.T) {
	out := t.TempDir()
	if _, err := Site([]string{t.TempDir()}, out); err == nil {
		t.Fatal("an empty folder was accepted")
	}
	unlock, err := output.Lock(out)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if _, err := Site([]string{saved(t, night(1, "a=proven"))}, out); !errors.Is(err, output.ErrInUse) {
		t.Errorf("got %v", err)
	}
}

func TestNoCredentialAndNoFileOfTheUsersIsPublished(t *testing.T) {
	const secret = "ansible_become_password=QQQQQQQQ"
	dir := t.TempDir()
	put(t, filepath.Join(dir, output.Results), strings.ReplaceAll(`{"version": 1, "started": "2026-01-01T02:00:00Z", "scenarios": [{
		"name": "a", "verdict": "flaky", "message": "S", "ownFix": true, "report": "https://u:QQQQ@host", "repeats": [{"message": "S"}],
		"advice": [{"kind": "fix", "commands": [{"run": "S"}]}],
		"steps": [{"kind": "fix", "name": "S", "evidence": "S", "broke": ["S"], "commands": [{"run": "S"}], "folder": "a/failure"}]}]}`,
		`"S"`, `"`+secret+`"`))
	put(t, filepath.Join(dir, "a/failure/extra-agent.log"), secret+" "+strings.Repeat("x", shownLog-len(" the end")-5)+" the end")
	put(t, filepath.Join(dir, "a/failure/my-notes.log"), "QQQQ")
	out := siteOf(t, dir)
	err := fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(content(t, out, name), "QQ") {
			t.Errorf("%s holds it", name)
		}
		return err
	})
	if err != nil || !strings.Contains(content(t, out, "scenario.a.own.fix.html"), "the end") {
		t.Errorf("the log is missing (%v)", err)
	}
}

func TestThePageShowsWhatToType(t *testing.T) {
	run := night(1, "a=proven", "b=proven")
	commands := []scenario.Command{{Where: "On node1,\nas root", Run: "cat <a\n"}, {Run: "true"}}
	r := &run.Scenarios[0]
	r.Catalog = "my scenarios"
	r.Advice = []result.Advice{
		{Kind: result.Fix, Name: "compact", Source: "ours", Caution: "It <pauses>.", Commands: commands},
		{Kind: result.NonFix, Name: "defragment", Why: "The alarm <stays>."},
		{Kind: result.BadFix, Name: "wipe", Why: "every <object> is lost"},
	}
	r.Steps = []result.Step{{Kind: result.Fix, Name: "compact", Held: true}, {Kind: result.BadFix, Name: "wipe", Held: true, Broke: []string{"<data>"}}}
	run.Scenarios[1].Advice = []result.Advice{{Kind: result.Fix, Name: "reboot"}}
	dir := saved(t, run)
	page := content(t, dir, "scenario.a.html") + content(t, dir, "scenario.b.html")
	for _, want := range []string{
		"<pre># On node1, as root\ncat &lt;a\n\ntrue</pre>", "It &lt;pauses&gt;.", "[ours]", "cured it", "The alarm &lt;stays&gt;.", "not tried in this run",
		"makes the error go away, but every &lt;object&gt; is lost", "the checks refused it", "It broke: &lt;data&gt;",
		"kuberepro run a --catalog &#39;my scenarios&#39; --full", "<b>reboot</b>",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
