package report

import (
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
)

// nightLength is how long before a run another is of the same night. Under a day, it lets a daily job start late.
const nightLength = 18 * time.Hour

func (m mark) sameNightAs(newest mark) bool { return newest.order.Sub(m.order) < nightLength }

func newestOf(rows []*row) mark {
	if len(rows) == 0 {
		return mark{}
	}
	return slices.MaxFunc(rows, func(a, b *row) int { return a.mark.order.Compare(b.mark.order) }).mark
}

// nothingProven reports whether the last night proved nothing. What earlier nights proved does not count.
func nothingProven(rows []*row) bool {
	newest := newestOf(rows)
	return !slices.ContainsFunc(rows, func(r *row) bool { return r.mark.sameNightAs(newest) && proves(r.Result) })
}

func proves(r result.Result) bool { return tone(r.Verdict, r.Accepted) == "good" }
