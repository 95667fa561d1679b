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
	// answer is what the clue gives. It gains the lines that count.
	answer Match
	// A match is pending until it is known that Ansible did not ignore it.
	pending []excerpt
}

func newSearch(catalog Catalog) (*search, error) {
	s := &search{seen: map[string]*bool{}}
	var problems []error
	add := func(texts []scenario.Clue, answer Match) {
		for _, text := range texts {
			if err := s.lookFor(&clue{Clue: text, answer: answer}); err != nil {
				problems = append(problems, fmt.Errorf("%s: %w", answer.Name(), err))
			}
		}
	}
	for i := range catalog.Scenarios {
		cause := &catalog.Scenarios[i]
		add(cause.Clues(), Match{Certainty: Sure, Scenario: cause})
		add(cause.Diagnosis.Possible, Match{Certainty: Possible, Scenario: cause})
	}
	for i := range catalog.Consequences {
		consequence := &catalog.Consequences[i]
		add(consequence.Clues, Match{Certainty: ConsequenceOnly, Consequence: consequence})
	}
	return s, errors.Join(append(problems, s.followAnsible())...)
}

// begin forgets the last log, which has been settled.
func (s *search) begin(file string) {
	s.file = file
	for _, c := range s.clues {
		c.answer.Lines = nil
	}
	for _, seen := range s.seen {
		*seen = false
	}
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
	p.idle = func() bool { return len(c.answer.Lines)+len(c.pending) >= mostLines }
	p.found = func(start, end int) {
		if len(c.pending) == 0 {
			s.unsure = append(s.unsure, c)
		}
		c.pending = append(c.pending, s.window.excerpt(start, end))
	}
	s.index.add(p)
	s.clues, c.answer.weight = append(s.clues, c), p.length()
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
				c.answer.Lines = append(c.answer.Lines, Line{File: s.file, Number: e.number, Text: e.quote()})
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
		if len(c.answer.Lines) > 0 && !slices.ContainsFunc(c.With, lacks) && !slices.ContainsFunc(c.Without, has) {
			matches = append(matches, c.answer)
		}
	}
	return Rank(matches)
}
