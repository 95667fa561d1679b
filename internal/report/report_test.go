package report

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

func TestJUnitCountsVerdictsAndKeepsLogsAsText(t *testing.T) {
	hostile := "</system-out><script>]]>\x1b[31mred\x1b[0m\x00\xff"
	written, err := JUnit(result.Run{Scenarios: []result.Result{
		{Verdict: result.Proven, Accepted: true},
		{Verdict: result.FixFailed, Message: hostile, Steps: []result.Step{{Evidence: hostile}}},
		{Verdict: result.Error}, {Verdict: result.Skipped}, {Verdict: result.Skipped, Accepted: true},
	}})
	var read junitSuites
	if err == nil {
		err = xml.Unmarshal(written, &read)
	}
	if err != nil {
		t.Fatal(err)
	}
	suite, want := read.Suite, "</system-out><script>]]>red\uFFFD"
	if suite.Tests != 5 || suite.Failures != 1 || suite.Errors != 2 || suite.Skipped != 1 {
		t.Errorf("the counts are wrong in\n%s", written)
	}
	if failed := suite.Cases[1]; failed.Failure.Message != want || !strings.HasSuffix(failed.Steps, want) {
		t.Errorf("the log reads back as %q and %q", failed.Failure.Message, failed.Steps)
	}
}

func TestResetEvidenceEmptiesOnlyOurFolders(t *testing.T) {
	ours, theirs := filepath.Join(t.TempDir(), "x"), t.TempDir()
	if err := ResetEvidence(ours); err != nil {
		t.Fatal(err)
	}
	for dir, survives := range map[string]bool{ours: false, theirs: true} {
		file := filepath.Join(dir, "notes.txt")
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		refusal := ResetEvidence(dir)
		if _, err := os.Stat(file); (err == nil) != survives || (refusal != nil) != survives {
			t.Errorf("%s: the file gives %v, and the reset %v", dir, err, refusal)
		}
	}
}
