package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/diagnose"
)

// advice is what diagnose --json says of one scenario.
type advice struct {
	Name      string          `json:"name"`
	Title     string          `json:"title"`
	Report    string          `json:"report"`
	Lines     []diagnose.Line `json:"lines"`
	Cause     string          `json:"cause"`
	TellApart string          `json:"tellApart,omitempty"`
	Fixes     []advisedChange `json:"fixes"`
	// NonFixes names those of NonFixDetails.
	NonFixes      []string        `json:"nonFixes"`
	NonFixDetails []advisedChange `json:"nonFixDetails"`
	BadFixes      []advisedChange `json:"badFixes"`
	Real          []string        `json:"real"`
	StandIns      []string        `json:"standIns"`
	Command       string          `json:"command"`
}

type advisedChange struct {
	Name     string             `json:"name"`
	Source   string             `json:"source,omitempty"`
	Caution  string             `json:"caution,omitempty"`
	Why      string             `json:"why,omitempty"`
	Symptom  string             `json:"symptom,omitempty"`
	Commands []scenario.Command `json:"commands"`
}

func advise(m diagnose.Match) (advice, error) {
	s := m.Scenario
	changes := map[result.Kind][]advisedChange{result.Fix: {}, result.NonFix: {}, result.BadFix: {}}
	for _, c := range describe.Changes(s) {
		changes[c.Kind] = append(changes[c.Kind], advisedChange{c.Name, c.Source, c.Caution, c.Why, c.Symptom, c.Commands})
	}
	parts, err := describe.RealParts(s)
	a := advice{
		Name: s.Name, Title: s.Title, Report: s.Report, Lines: m.Lines, Cause: s.Cause, TellApart: s.Diagnosis.TellApart,
		Fixes: changes[result.Fix], NonFixes: []string{}, NonFixDetails: changes[result.NonFix], BadFixes: changes[result.BadFix],
		Real: parts, StandIns: s.StandIns, Command: describe.Command(s),
	}
	for _, nonFix := range s.NonFixes {
		a.NonFixes = append(a.NonFixes, nonFix.Name)
	}
	return a, err
}

func writeAdviceJSON(out io.Writer, matches []diagnose.Match) error {
	all := []advice{}
	for _, m := range matches {
		a, err := advise(m)
		if err != nil {
			return err
		}
		all = append(all, a)
	}
	return writeJSON(out, all)
}

func writeJSON[T advice | listed](out io.Writer, rows []T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}

func writeAdvice(out io.Writer, matches []diagnose.Match) error {
	var text page
	if len(matches) == 0 {
		text.WriteString("No scenario matches. `kuberepro list` shows the failures that are known.\n")
	}
	for i, m := range matches {
		s := m.Scenario
		parts, err := describe.RealParts(s)
		if err != nil {
			return err
		}
		var lines []string
		for _, line := range m.Lines {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", line.File, line.Number, line.Text))
		}
		if i > 0 {
			text.WriteString("\n" + strings.Repeat("-", 72) + "\n")
		}
		text.title(s)
		text.section("Matched", lines...)
		text.section("Cause", s.Cause)
		text.section(tellApartHeading, s.Diagnosis.TellApart)
		text.changes(s)
		text.section("Proven on", strings.Join(parts, "; "))
		text.section("Stand-ins and departures", s.StandIns...)
		text.section("Reproduce it", describe.Command(s))
	}
	return text.print(out)
}
