package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
)

// shownHistory is how many runs a row shows.
const shownHistory = 30

// row is a scenario as it ran in one way, with its latest result and the verdicts before.
type row struct {
	result.Result
	// Way says how it differs from a plain run, so that a run on a checkout has a history of its own.
	Way         string
	Started     time.Time
	History     []mark // oldest first, ending with the latest
	evidenceDir string
}

type mark struct {
	Started  time.Time
	Verdict  result.Verdict
	Accepted bool
}

// board gathers rows from runs that come in any order.
type board map[string]*row

func (b board) add(run result.Run, evidence map[string]string) {
	for _, r := range run.Scenarios {
		next := row{Result: r, Way: way(r), Started: run.Started, evidenceDir: evidence[r.Name]}
		current := cmp.Or(b[next.Page()], &row{})
		history := current.History
		if at, seen := slices.BinarySearchFunc(history, run.Started, func(m mark, t time.Time) int { return m.Started.Compare(t) }); !seen {
			history = slices.Insert(history, at, mark{run.Started, r.Verdict, r.Accepted})
		}
		if run.Started.After(current.Started) || run.Started.Equal(current.Started) && current.evidenceDir == "" {
			current = &next
		}
		current.History = history[max(0, len(history)-shownHistory):]
		b[next.Page()] = current
	}
}

func way(r result.Result) string {
	var parts []string
	if r.Kubernetes != "" {
		parts = append(parts, "kubernetes "+r.Kubernetes)
	}
	for _, input := range r.Inputs {
		parts = append(parts, input.Role+" "+input.Component)
	}
	if r.OwnFix {
		parts = append(parts, "own fix")
	}
	return strings.Join(parts, ", ")
}

// Page names the row's page.
func (r *row) Page() string {
	words := strings.FieldsFunc(r.Way, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') })
	return strings.Join(append([]string{"scenario", r.Name}, words...), ".") + ".html"
}

// NewFailure reports whether the row fails now and did not the time before.
func (r *row) NewFailure() bool {
	return !r.Accepted && (len(r.History) < 2 || r.History[len(r.History)-2].Accepted)
}

// rows puts new failures first, then lasting ones, then what did not run.
func (b board) rows() []*row {
	rank := func(r *row) int {
		return slices.Index([]bool{r.NewFailure(), !r.Accepted, tone(r.Verdict, r.Accepted) != "good", true}, true)
	}
	return slices.SortedFunc(maps.Values(b), func(x, y *row) int {
		return cmp.Or(rank(x)-rank(y), strings.Compare(x.Name, y.Name), strings.Compare(x.Way, y.Way))
	})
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
