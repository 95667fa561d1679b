package diagnose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// search is what has been seen of one log.
type search struct {
	file   string
	window window
	index  index
	clues  []*clue
	// seen holds the texts of With and Without, and whether the log has each.
	seen map[string]*bool
	task task
	// unsure holds the clues with pending lines.
	unsure []*clue
}

type clue struct {
	scenario.Clue
	of     scenario.Scenario
	weight int
	lines  []Line
	// A match is pending until it is known that Ansible did not ignore it.
	pending []excerpt
}

func newSearch(catalog []scenario.Scenario, file string) (*search, error) {
	s := &search{file: file, seen: map[string]*bool{}}
	for _, candidate := range catalog {
		for _, text := range candidate.Clues() {
			if err := s.lookFor(&clue{Clue: text, of: candidate}); err != nil {
				return nil, fmt.Errorf("%s: %w", candidate.Name, err)
			}
		}
	}
	return s, s.followAnsible()
}

// CheckClue says why a clue cannot be searched for, if it cannot.
func CheckClue(text scenario.Clue) error {
	return (&search{seen: map[string]*bool{}}).lookFor(&clue{Clue: text})
}

func (s *search) lookFor(c *clue) error {
	p, err := compile(c.Line...)
	if err != nil {
		return err
	}
	p.idle = func() bool { return len(c.lines)+len(c.pending) >= mostLines }
	p.found = func(start, end int) {
		if len(c.pending) == 0 {
			s.unsure = append(s.unsure, c)
		}
		c.pending = append(c.pending, s.window.excerpt(start, end))
	}
	s.index.add(p)
	s.clues, c.weight = append(s.clues, c), p.length()
	for _, text := range slices.Concat(c.With, c.Without) {
		if s.seen[text] == nil {
			seen := new(bool)
			s.seen[text], err = seen, errors.Join(err, s.on(text, func(int) { *seen = true }))
		}
	}
	return err
}

func (s *search) on(text string, do func(start int)) error {
	p, err := compile(text)
	if err == nil {
		p.found = func(start, _ int) { do(start) }
		s.index.add(p)
	}
	return err
}

func (s *search) settle(counts bool) {
	for _, c := range s.unsure {
		if counts {
			for _, e := range c.pending {
				c.lines = append(c.lines, Line{File: s.file, Number: e.number, Text: e.quote()})
			}
		}
		c.pending = nil
	}
	s.unsure, s.task = s.unsure[:0], task{}
}

func (s *search) matches() []Match {
	s.settle(true)
	has := func(text string) bool { return *s.seen[text] }
	lacks := func(text string) bool { return !has(text) }
	var matches []Match
	for _, c := range s.clues {
		if len(c.lines) > 0 && !slices.ContainsFunc(c.With, lacks) && !slices.ContainsFunc(c.Without, has) {
			matches = append(matches, Match{Scenario: c.of, Lines: c.lines, weight: c.weight})
		}
	}
	return Rank(matches)
}
