package report

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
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
	if failed := suite.Cases[1]; failed.Failure.Message != want || !strings.Contains(failed.Failure.Text, "fix-failed\n"+want) || !strings.HasSuffix(failed.Steps, want) {
		t.Errorf("the log reads back as %q and %q", failed.Failure.Message, failed.Steps)
	}
}

func TestTheBasesFailureStandsBesideTheVerdict(t *testing.T) {
	for _, verdict := range []result.Verdict{result.Proven, result.FixFailed} {
		run := attempt(0, verdict, result.Input{Role: "candidate", Component: "x"})
		run.Scenarios[0].Failure = "TASK [render]: port is undefined"
		run.Scenarios[0].Steps = []result.Step{{Kind: result.Failure, Name: "with the trigger", Held: true}}
		site := siteOfRuns(t, run)
		test := suiteOf(t, site).Cases[0]
		shown := []string{PullRequest(run), test.Steps, content(t, site, "scenario.a.candidate.x.html")}
		for _, text := range shown {
			hasAll(t, text, "PASS", "the failure shows with the report")
		}
		if shown = append(shown, content(t, site, output.Index), content(t, site, output.Summary)); verdict == result.FixFailed {
			shown = append(shown, test.Failure.Text)
		}
		for _, text := range shown {
			hasAll(t, text, "the base failed with: TASK [render]: port is undefined")
		}
	}
}
