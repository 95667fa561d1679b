package report

import (
	"encoding/xml"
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
