package report

import (
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
)

const (
	// nightLength is how long before a run another is of the same night. Under a day, it lets a daily job start late.
	nightLength = 18 * time.Hour
	// clockSkew is how far a sound clock may be ahead of ours.
	clockSkew = time.Minute
)

// dating is when a run started, as far as that can be known.
type dating struct {
	Started time.Time
	// reported is when a report first met the run. It is set only if Started was then in the future.
	reported time.Time
}

func (d dating) ahead() bool { return !d.reported.IsZero() }

// compare puts a run that was dated in the future before all others, since it may be older than any of them.
func (d dating) compare(other dating) int {
	switch {
	case d.ahead() == other.ahead():
		return d.Started.Compare(other.Started)
	case d.ahead():
		return -1
	}
	return 1
}

func (d dating) sameNightAs(newest dating) bool {
	return d.ahead() == newest.ahead() && newest.Started.Sub(d.Started) < nightLength
}

func newestOf(rows []*row) dating {
	if len(rows) == 0 {
		return dating{}
	}
	return slices.MaxFunc(rows, func(a, b *row) int { return a.mark.compare(b.mark.dating) }).mark.dating
}

// nothingProven reports whether the last night proved nothing. What earlier nights proved does not count.
func nothingProven(rows []*row) bool {
	newest := newestOf(rows)
	return !slices.ContainsFunc(rows, func(r *row) bool { return r.mark.sameNightAs(newest) && proves(r.Result) })
}

func proves(r result.Result) bool { return tone(r.Verdict, r.Accepted) == "good" }
