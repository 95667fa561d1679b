package report

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"time"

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
	// Text repeats the message, since GitLab shows no attribute.
	Text string `xml:",chardata"`
}

// JUnit renders a run with one test case for each scenario. It fails, as the exit code does, if none applies.
func JUnit(run result.Run) ([]byte, error) {
	suite := newSuite(run.Started)
	for _, r := range run.Scenarios {
		suite.add(r.Name, r)
	}
	applies := func(r result.Result) bool { return r.Verdict != result.NotApplicable }
	if run.Shard == nil && !slices.ContainsFunc(run.Scenarios, applies) {
		suite.failForNoProof()
	}
	return suite.render()
}

// siteJUnit has a test case for each row, and fails if the last night proved nothing.
func siteJUnit(rows []*row) ([]byte, error) {
	suite := newSuite(newestOf(rows).Started)
	taken := map[string]int{}
	for _, r := range rows {
		name := r.Name
		if label := clean(r.label()); label != "" {
			name += " (" + label + ")"
		}
		// Dashboards merge cases of one name, and a pass would then hide a failure.
		if taken[name]++; taken[name] > 1 {
			name += fmt.Sprint(" #", taken[name])
		}
		suite.add(name, r.Result)
	}
	if nothingProven(rows) && suite.Failures+suite.Errors == 0 {
		suite.failForNoProof()
	}
	return suite.render()
}

func newSuite(started time.Time) *junitSuite {
	return &junitSuite{Name: "kuberepro", Timestamp: started.UTC().Format("2006-01-02T15:04:05")}
}

// add makes an error of a skip that was not allowed, so that no dashboard shows it as harmless.
func (s *junitSuite) add(name string, r result.Result) {
	r = WithoutSecrets(r)
	test := junitCase{Name: name, Class: "kuberepro", Seconds: r.Seconds, Steps: stepsInFull(r)}
	problem := &junitProblem{Type: r.Verdict, Message: clean(r.Message), Text: ui.Explain(r)}
	switch {
	case r.Accepted && (r.Verdict == result.Skipped || r.Verdict == result.NotApplicable):
		test.Skipped = problem
		s.Skipped++
	case r.Accepted:
	case r.Verdict == result.Error || r.Verdict == result.Skipped:
		test.Error = problem
		s.Errors++
	default:
		test.Failure = problem
		s.Failures++
	}
	s.Tests, s.Cases = s.Tests+1, append(s.Cases, test)
}

func (s *junitSuite) failForNoProof() {
	s.add("something was proven", result.Result{Name: "the run", Verdict: result.NotApplicable, Message: "nothing was proven: every scenario was not applicable or was skipped"})
}

func (s *junitSuite) render() ([]byte, error) {
	body, err := xml.MarshalIndent(junitSuites{Suite: *s}, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}

// stepsInFull lists a result's steps with their evidence.
func stepsInFull(r result.Result) string {
	parts := []string{ui.Failure(r)}
	for _, step := range r.Steps {
		heading := fmt.Sprintf("%s  %s (%s)\n%s", ui.Outcome(step), ui.Sentence(step), ui.Duration(step.Seconds), step.Message)
		parts = append(parts, strings.TrimSpace(heading)+"\n"+step.Evidence)
	}
	return plain.Text(strings.TrimSpace(strings.Join(parts, "\n\n")))
}
