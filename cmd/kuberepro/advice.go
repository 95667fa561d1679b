package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/diagnose"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// writeAdvice leaves out the consequences beside a sure match, since a failing system's log is full of them.
func writeAdvice(out io.Writer, catalog diagnose.Catalog, matches []diagnose.Match) error {
	var text page
	anySure := len(diagnose.Only(diagnose.Sure, matches)) > 0
	switch {
	case len(matches) == 0:
		text.WriteString("No scenario matches. `kuberepro list` shows the failures that are known.\n")
	case !anySure:
		text.WriteString("No scenario matches for sure.\n")
	}
	for _, m := range matches {
		if m.Certainty == diagnose.ConsequenceOnly && anySure {
			break
		}
		if text.Len() > 0 {
			text.WriteString("\n" + strings.Repeat("-", 72) + "\n")
		}
		switch m.Certainty {
		case diagnose.Sure:
			if err := text.sureCause(m); err != nil {
				return err
			}
		case diagnose.Possible:
			text.possibleCause(m)
		case diagnose.ConsequenceOnly:
			text.consequence(m, catalog)
		}
	}
	return text.print(out)
}

func (p *page) matched(m diagnose.Match) {
	var lines []string
	for _, line := range m.Lines {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", line.File, line.Number, line.Text))
	}
	p.section("Matched", lines...)
}

func (p *page) cause(m diagnose.Match) {
	p.title(*m.Scenario)
	p.matched(m)
	p.section("Cause", m.Scenario.Cause)
	p.tellApart(*m.Scenario)
}

func (p *page) sureCause(m diagnose.Match) error {
	s := *m.Scenario
	parts, err := realParts(s)
	p.cause(m)
	p.changes(s)
	p.section("Proven on", strings.Join(parts, "; "))
	p.section("Stand-ins and departures", s.StandIns...)
	p.section("Reproduce it", describe.Command(s))
	return err
}

func (p *page) possibleCause(m diagnose.Match) {
	p.WriteString("Possibly ")
	p.cause(m)
	p.section("Only if this is your cause, read its fixes", describe.ShowCommand(*m.Scenario))
}

func (p *page) consequence(m diagnose.Match, catalog diagnose.Catalog) {
	p.WriteString("Only a consequence: " + m.Consequence.Title + "\n")
	p.matched(m)
	p.WriteString("\nFetch the next log, and give it to kuberepro diagnose\n\n" + ui.Script(m.Consequence.Next) + "\n")
	var causes []string
	for _, s := range catalog.CausesOf(m.Consequence.Name) {
		causes = append(causes, s.Name+": "+s.Title)
	}
	p.section("Causes in the catalog; `kuberepro show NAME` says how to confirm one", causes...)
}
