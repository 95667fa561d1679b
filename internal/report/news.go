package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// staleSite is how old the newest run may be for anything to count as new.
const staleSite = 7 * 24 * time.Hour

// markStale notes the rows that did not run on the last night, which is all of them if that night is long past.
func markStale(rows []*row, now time.Time) {
	newest := newestOf(rows)
	for _, r := range rows {
		if !r.mark.sameNightAs(newest) || now.Sub(newest.order) > staleSite {
			r.Age = now.Sub(r.Started())
		}
	}
}

// Stale says how long a row has not run, unless it has lately.
func (r *row) Stale() string {
	switch days := int(r.Age.Hours() / 24); {
	case r.Age <= 0:
		return ""
	case days < 2:
		return "Not in the last run"
	default:
		return fmt.Sprintf("Not run for %d days", days)
	}
}

// Before returns the run before the row's latest, if there is one.
func (r *row) Before() *mark {
	if len(r.History) < 2 {
		return nil
	}
	return &r.History[len(r.History)-2]
}

// NewFailure reports whether the row has failed lately, and did not the time before.
func (r *row) NewFailure() bool {
	return r.Stale() == "" && !r.Accepted && (r.Before() == nil || r.Before().Accepted)
}

// changed reports whether the row's latest run is news. A first run is so only if it failed.
func (r *row) changed() bool {
	before := r.Before()
	return r.NewFailure() || r.Stale() == "" && before != nil && (before.Verdict != r.Verdict || before.Accepted != r.Accepted)
}

// Change says what the verdict was, and what it is.
func (r *row) Change() string {
	switch before := r.Before(); {
	case before == nil:
		return fmt.Sprintf("%s in its first run", r.Verdict)
	case before.Verdict == r.Verdict:
		return fmt.Sprintf("still %s, but another verdict was expected before", r.Verdict)
	default:
		return fmt.Sprintf("was %s, is %s", before.Verdict, r.Verdict)
	}
}

// news returns the rows that have changed. With no earlier run, there is nothing to compare with.
func news(rows []*row) (changed []*row, known bool) {
	if !slices.ContainsFunc(rows, func(r *row) bool { return r.Before() != nil || r.Stale() != "" }) {
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !r.changed() }), true
}

// Reason is the whole message, with what the step that failed has shown.
func (r *row) Reason() string {
	i := slices.IndexFunc(r.Steps, func(step result.Step) bool { return !step.Passed() && step.Evidence != "" })
	reason := strings.TrimSpace(r.Message + "\n" + ui.Failure(r.Result))
	if i < 0 || r.Accepted {
		return reason
	}
	return reason + "\n\n" + r.Steps[i].Evidence
}

// Bisect gives a failing row's command to search from its last good commit to its first bad one. There is none unless
// just one base tree has moved between the two runs.
func (r *row) Bisect() string {
	var good, bad *mark
	for i, m := range r.History {
		switch tone := tone(m.Verdict, m.Accepted); {
		case tone == "good":
			good, bad = &r.History[i], nil
		case tone == "bad" && bad == nil:
			bad = &r.History[i]
		}
	}
	if r.Accepted || isTry(r.Result) || good == nil || bad == nil || len(good.inputs) != len(bad.inputs) {
		return ""
	}
	var search, others []string
	for i, now := range bad.inputs {
		then, place := good.inputs[i], now.Component+"="+now.Dir+now.Image
		switch {
		case now.Role != "base" || now.Modified || then.Modified || now.ImageID != then.ImageID:
			return ""
		case now.Commit == then.Commit && now.Commit != "":
			others = append(others, "--base", place+"@"+now.Commit)
		case now.Commit == then.Commit:
			others = append(others, "--base", place)
		case search != nil || now.Commit == "" || then.Commit == "":
			return ""
		default:
			search = []string{"kuberepro", "bisect", r.Name, place, "--from", then.Commit, "--to", now.Commit}
		}
	}
	if search == nil {
		return ""
	}
	if r.Kubernetes != "" {
		others = append(others, "--kubernetes", r.Kubernetes)
	}
	return shellescape.QuoteCommand(slices.Concat(search, others))
}
