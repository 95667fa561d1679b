package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/diagnose"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// advice is what diagnose says of one scenario.
type advice struct {
	Name      string          `json:"name"`
	Title     string          `json:"title"`
	Report    string          `json:"report"`
	Lines     []diagnose.Line `json:"lines"`
	Cause     string          `json:"cause"`
	TellApart string          `json:"tellApart,omitempty"`
	Fixes     []advisedFix    `json:"fixes"`
	NonFixes  []string        `json:"nonFixes"`
	Real      []string        `json:"real"`
	StandIns  []string        `json:"standIns"`
	Command   string          `json:"command"`
}

type advisedFix struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

func advise(matches []diagnose.Match) ([]advice, error) {
	all := []advice{}
	for _, m := range matches {
		s := m.Scenario
		parts, err := describe.RealParts(s)
		if err != nil {
			return nil, err
		}
		a := advice{
			Name: s.Name, Title: s.Title, Report: s.Report, Lines: m.Lines, Cause: s.Cause, TellApart: s.Diagnosis.TellApart,
			NonFixes: []string{}, Real: parts, StandIns: s.StandIns, Command: describe.Command(s),
		}
		for _, fix := range s.Fixes {
			a.Fixes = append(a.Fixes, advisedFix{fix.Name, string(fix.Source)})
		}
		for _, nonFix := range s.NonFixes {
			a.NonFixes = append(a.NonFixes, nonFix.Name)
		}
		all = append(all, a)
	}
	return all, nil
}

func writeAdviceJSON(out io.Writer, matches []diagnose.Match) error {
	all, err := advise(matches)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}

func writeAdvice(out io.Writer, matches []diagnose.Match) error {
	all, err := advise(matches)
	if err != nil {
		return err
	}
	var text page
	if len(all) == 0 {
		text.WriteString("No scenario matches. `kuberepro list` shows the failures that are known.\n")
	}
	for i, a := range all {
		var lines, fixes []string
		for _, line := range a.Lines {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", line.File, line.Number, line.Text))
		}
		for _, fix := range a.Fixes {
			fixes = append(fixes, fmt.Sprintf("%s [%s]", fix.Name, fix.Source))
		}
		if i > 0 {
			text.WriteString("\n" + strings.Repeat("-", 72) + "\n")
		}
		text.title(a.Name, a.Title, a.Report)
		text.section("Matched", lines...)
		text.section("Cause", a.Cause)
		text.section("The message has other causes too; it is this one if", a.TellApart)
		text.section("Proven fixes", fixes...)
		text.section("Advice that does not cure it", a.NonFixes...)
		text.section("Proven on", strings.Join(a.Real, "; "))
		text.section("Stand-ins and departures", a.StandIns...)
		text.section("Reproduce it", a.Command)
	}
	_, err = io.WriteString(out, plain.Text(text.String()))
	return err
}
