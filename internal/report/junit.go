package report

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Skipped   int         `xml:"skipped,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Steps   string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    result.Verdict `xml:"type,attr"`
	Message string         `xml:"message,attr"`
}

// JUnit renders a run with one test case for each scenario. A skip that was not allowed is an error, so that
// no dashboard shows it as harmless.
func JUnit(run result.Run) ([]byte, error) {
	suite := junitSuite{Name: "kuberepro", Tests: len(run.Scenarios), Timestamp: run.Started.UTC().Format("2006-01-02T15:04:05")}
	for _, r := range run.Scenarios {
		test := junitCase{Name: r.Name, Class: "kuberepro", Seconds: r.Seconds, Steps: plain.Text(Steps(r))}
		problem := &junitProblem{Type: r.Verdict, Message: plain.Text(r.Message)}
		switch {
		case r.Accepted && (r.Verdict == result.Skipped || r.Verdict == result.NotApplicable):
			test.Skipped = problem
			suite.Skipped++
		case r.Accepted:
		case r.Verdict == result.Error || r.Verdict == result.Skipped:
			test.Error = problem
			suite.Errors++
		default:
			test.Failure = problem
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
	}
	body, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}

// Steps lists a result's steps with their evidence.
func Steps(r result.Result) string {
	var text strings.Builder
	for _, step := range r.Steps {
		outcome := "held"
		if !step.Held {
			outcome = "did not hold: " + step.Message
		}
		fmt.Fprintf(&text, "%s (%s) %s\n%s\n\n", ui.Title(step), ui.Duration(step.Seconds), outcome, step.Evidence)
	}
	return strings.TrimSpace(text.String())
}
