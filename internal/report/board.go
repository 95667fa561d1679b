package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// shownHistory is how many runs a row shows.
const shownHistory = 30

// board gathers rows from runs that come in any order.
type board map[subject]*series

// series is all the runs of one subject.
type series struct {
	marks []mark
	// current holds the results that can still be a row, newest first. The others are dropped, to save memory.
	current []*row
}

func (b board) add(found foundRun) {
	for _, r := range found.Scenarios {
		about := subjectOf(r)
		next := &row{Result: r, Way: about.way, Which: which(r)}
		next.mark = mark{
			Started: found.Started, Verdict: r.Verdict, Accepted: r.Accepted, Message: r.Message,
			order: found.orderOf(r.Accepted), run: found.id, inputs: r.Inputs, question: question(r, found.id),
		}
		b[about] = cmp.Or(b[about], &series{})
		b[about].join(series{[]mark{next.mark}, []*row{next}})
	}
}

// join keeps the latest answer to each question that was asked on the last night, so that none hides another.
func (s *series) join(other series) {
	s.marks = append(s.marks, other.marks...)
	candidates := slices.Concat(s.current, other.current)
	slices.SortFunc(candidates, func(a, b *row) int { return compareMarks(b.mark, a.mark) })
	s.current = nil
	for _, r := range candidates {
		if r.mark.sameNightAs(candidates[0].mark) && s.answerTo(r.mark.question) < 0 {
			s.current = append(s.current, r)
		}
	}
}

// answerTo returns the index in current of a question's row, or -1.
func (s *series) answerTo(question string) int {
	return slices.IndexFunc(s.current, func(r *row) bool { return r.mark.question == question })
}

// compareMarks orders by date. Of one moment's marks, a failure comes last, and an error first, since an
// unfinished copy of a run holds errors.
func compareMarks(a, b mark) int {
	weight := func(m mark) int {
		return slices.Index([]string{"unknown", "none", "good", "bad"}, tone(m.Verdict, m.Accepted))
	}
	return cmp.Or(a.order.Compare(b.order), a.Started.Compare(b.Started), weight(a)-weight(b),
		cmp.Compare(a.question, b.question), cmp.Compare(a.Verdict, b.Verdict))
}

// rows gives each row the marks of its question, and the newest row those of questions that are gone.
func (s *series) rows() []*row {
	slices.SortFunc(s.marks, compareMarks)
	for _, m := range slices.CompactFunc(s.marks, func(a, b mark) bool { return compareMarks(a, b) == 0 }) {
		r := s.current[max(0, s.answerTo(m.question))]
		r.History = append(r.History[max(0, len(r.History)-shownHistory+1):], m)
	}
	return s.current
}

// rows puts new failures first, then lasting ones, then what did not run.
func (b board) rows(now time.Time) []*row {
	b.placeUnnamedFixes()
	var rows []*row
	ids := map[*row]string{}
	for about, s := range b {
		for _, r := range s.rows() {
			ids[r] = shortHash(fmt.Sprint(about, r.mark.question, r.Verdict))
			rows = append(rows, r)
		}
	}
	namePages(rows, ids)
	markStale(rows, now)
	rank := func(r *row) int {
		return slices.Index([]bool{r.NewFailure(), !r.Accepted, !proves(r.Result), true}, true)
	}
	slices.SortStableFunc(rows, func(x, y *row) int {
		return cmp.Or(rank(x)-rank(y), strings.Compare(x.Name, y.Name), strings.Compare(x.Way, y.Way))
	})
	return rows
}

// placeUnnamedFixes gives a run that ended before the user's fix to the fix that was tried last. In a row of its
// own, no later run would replace it.
func (b board) placeUnnamedFixes() {
	newestFirst := slices.SortedFunc(maps.Keys(b), func(x, y subject) int {
		return cmp.Or(compareMarks(b[y].current[0].mark, b[x].current[0].mark), strings.Compare(x.fix, y.fix))
	})
	for _, named := range newestFirst {
		unnamed := named
		if unnamed.fix = ""; named.fix != "" && b[unnamed] != nil {
			b[named].join(*b[unnamed])
			delete(b, unnamed)
		}
	}
}

// namePages leaves the plain name of a page to the newest of the rows that would share it.
func namePages(rows []*row, ids map[*row]string) {
	slices.SortFunc(rows, func(x, y *row) int { return cmp.Or(compareMarks(y.mark, x.mark), strings.Compare(ids[x], ids[y])) })
	newest := map[string]*row{}
	for _, r := range rows {
		if first := newest[r.Page()]; first != nil {
			first.shared, r.shared, r.id = true, true, ids[r]
		} else {
			newest[r.Page()] = r
		}
	}
}
