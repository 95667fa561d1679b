// Package diagnose finds the scenarios whose failure shows in someone else's log.
package diagnose

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// mostLines is how many matched lines are kept for a scenario.
const mostLines = 3

// Match is a scenario whose failure shows.
type Match struct {
	Scenario scenario.Scenario
	Lines    []Line
	// weight is the number of letters in the longest clue that matched: the more, the less likely by chance.
	weight int
}

// Line is a place where a clue was found.
type Line struct {
	File   string `json:"file"`
	Number int    `json:"line"`
	Text   string `json:"text"`
}

// Log reads one log's text to its end, in constant memory. With an error, the matches are those of the part that was read.
func Log(ctx context.Context, catalog []scenario.Scenario, name string, input io.Reader) ([]Match, error) {
	s, err := newSearch(catalog, name)
	if err != nil {
		return nil, err
	}
	var l letters
	err = s.window.slide(ctx, newText(input), func(from, to int) {
		l.reduce(s.window.raw)
		s.index.search(&l, from, to)
	})
	return s.matches(), err
}

// Rank makes one match of each scenario's, and puts the best first.
func Rank(matches []Match) []Match {
	var ranked []Match
	for _, m := range matches {
		i := slices.IndexFunc(ranked, func(other Match) bool { return other.Scenario.Name == m.Scenario.Name })
		if i < 0 {
			i, ranked = len(ranked), append(ranked, Match{Scenario: m.Scenario})
		}
		ranked[i].weight = max(ranked[i].weight, m.weight)
		for _, line := range m.Lines {
			known := func(other Line) bool {
				return other.Text == line.Text || other.File == line.File && other.Number == line.Number
			}
			if len(ranked[i].Lines) < mostLines && !slices.ContainsFunc(ranked[i].Lines, known) {
				ranked[i].Lines = append(ranked[i].Lines, line)
			}
		}
	}
	slices.SortStableFunc(ranked, func(a, b Match) int { return cmp.Compare(b.weight, a.weight) })
	return ranked
}
