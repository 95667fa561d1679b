// Package diagnose finds the scenarios whose failure shows in someone else's log.
package diagnose

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// mostLines is how many matched lines are kept for an answer.
const mostLines = 3

// Catalog is all that is searched for.
type Catalog struct {
	Scenarios    []scenario.Scenario
	Consequences []Consequence
}

// Consequence is an effect that many causes share, and whose own lines name none of them.
type Consequence struct {
	Name, Title string
	Clues       []scenario.Clue
	// Next fetches the logs that hold the cause.
	Next []scenario.Command
}

// CausesOf lists the scenarios that lead to a consequence.
func (c Catalog) CausesOf(consequence string) []scenario.Scenario {
	return slices.DeleteFunc(slices.Clone(c.Scenarios), func(s scenario.Scenario) bool {
		return !slices.Contains(s.Diagnosis.LeadsTo, consequence)
	})
}

// Certainty says how much the matched lines show. The least is the best.
type Certainty int

// The three answers.
const (
	Sure            Certainty = iota // the lines show this cause
	Possible                         // they fit other causes too, or are cut short
	ConsequenceOnly                  // they show only a consequence
)

// String is the value in JSON.
func (c Certainty) String() string { return [...]string{"sure", "possible", "symptom"}[c] }

// Match is one answer.
type Match struct {
	Certainty Certainty
	// Scenario is set unless Certainty is ConsequenceOnly, and Consequence only then.
	Scenario    *scenario.Scenario
	Consequence *Consequence
	Lines       []Line
	// weight is the number of letters in the longest clue that matched: the more, the less likely by chance.
	weight int
}

// Name is that of the scenario or the consequence.
func (m Match) Name() string {
	if m.Certainty == ConsequenceOnly {
		return m.Consequence.Name
	}
	return m.Scenario.Name
}

// Line is a place where a clue was found.
type Line struct {
	File   string `json:"file"`
	Number int    `json:"line"`
	Text   string `json:"text"`
}

// Searcher searches logs one after the other, for clues that it compiles once.
type Searcher struct {
	search  *search
	letters letters
}

// NewSearcher compiles a catalog's clues.
func NewSearcher(catalog Catalog) (*Searcher, error) {
	s, err := newSearch(catalog)
	return &Searcher{search: s}, err
}

// Log reads one log's text to its end, in constant memory. With an error, the matches are those of the part that was read.
func (r *Searcher) Log(ctx context.Context, name string, input io.Reader) ([]Match, error) {
	s := r.search
	s.begin(name)
	err := s.window.slide(ctx, newText(input), func(from, to int) {
		r.letters.reduce(s.window.raw)
		s.index.search(&r.letters, from, to)
	})
	return s.matches(), err
}

// Log searches a single log.
func Log(ctx context.Context, catalog Catalog, name string, input io.Reader) ([]Match, error) {
	searcher, err := NewSearcher(catalog)
	if err != nil {
		return nil, err
	}
	return searcher.Log(ctx, name, input)
}

// Rank makes one match of those with the same name, from the most certain of them, and puts the best first.
func Rank(matches []Match) []Match {
	var ranked []Match
	for _, m := range slices.SortedStableFunc(slices.Values(matches), byCertainty) {
		i := slices.IndexFunc(ranked, func(other Match) bool {
			return other.Name() == m.Name() && (other.Certainty == ConsequenceOnly) == (m.Certainty == ConsequenceOnly)
		})
		if i < 0 {
			i, ranked = len(ranked), append(ranked, Match{Certainty: m.Certainty, Scenario: m.Scenario, Consequence: m.Consequence})
		}
		if ranked[i].Certainty == m.Certainty {
			ranked[i].add(m)
		}
	}
	slices.SortStableFunc(ranked, func(a, b Match) int { return cmp.Or(byCertainty(a, b), cmp.Compare(b.weight, a.weight)) })
	return ranked
}

func byCertainty(a, b Match) int { return cmp.Compare(a.Certainty, b.Certainty) }

func (m *Match) add(more Match) {
	m.weight = max(m.weight, more.weight)
	for _, line := range more.Lines {
		known := func(other Line) bool {
			return other.Text == line.Text || other.File == line.File && other.Number == line.Number
		}
		if len(m.Lines) < mostLines && !slices.ContainsFunc(m.Lines, known) {
			m.Lines = append(m.Lines, line)
		}
	}
}

// Only keeps the matches of one certainty.
func Only(certainty Certainty, matches []Match) []Match {
	return slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return m.Certainty != certainty })
}
