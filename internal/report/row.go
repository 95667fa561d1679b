package report

import (
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
)

// row is a scenario as it ran on one tree, with its latest result and the verdicts before.
type row struct {
	result.Result
	mark mark
	// Way says how it differs from a plain run, and Which says on what.
	Way, Which string
	History    []mark // oldest first, ending with the latest
	// Age is how long ago it ran, unless that was lately.
	Age  time.Duration
	Logs []logFile
	// shared says that other rows have the same name and way. All but the newest then have id in their page's name.
	shared bool
	id     string
}

// mark is one run's verdict.
type mark struct {
	Started  time.Time
	Verdict  result.Verdict
	Accepted bool
	Message  string
	// File is the run's results in a site.
	File     string
	run      runID
	inputs   []result.Input
	question string
	// order is its place in time among other marks.
	order time.Time
}

// Anchor names the run on a scenario's page.
func (m mark) Anchor() string { return "run-" + m.run.started + "-" + m.run.fingerprint }

// Which says on what the run was.
func (m mark) Which() string { return which(result.Result{Inputs: m.inputs}) }

// Started is the date that the row's run gives.
func (r *row) Started() time.Time { return r.mark.Started }

// Page names the row's page.
func (r *row) Page() string {
	words := strings.FieldsFunc(r.Way+" "+r.id, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') })
	return strings.Join(append([]string{"scenario", r.Name}, words...), ".") + ".html"
}

// Detail says on what the row ran, and what else tells it from others of its name and way.
func (r *row) Detail() string {
	if !r.shared {
		return r.Which
	}
	return joined(r.Which, strings.Join(r.Flags, " "))
}

// label tells the row from others of its scenario.
func (r *row) label() string {
	var title, detail string
	if isTry(r.Result) {
		title = r.Title
	}
	if r.shared {
		detail = r.Detail()
	}
	if detail = joined(title, detail); r.Way == "" || detail == "" {
		return r.Way + detail
	}
	return r.Way + ": " + detail
}

// tone tells a finding about the software from a run that could say nothing.
func tone(verdict result.Verdict, accepted bool) string {
	switch {
	case verdict == result.Error || verdict == result.Skipped:
		return "unknown"
	case verdict == result.NotApplicable:
		return "none"
	case accepted:
		return "good"
	}
	return "bad"
}
