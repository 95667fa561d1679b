package main

import (
	"io"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// page is text in sections. Only headings and commands start at the margin.
type page struct{ strings.Builder }

func (p *page) title(s scenario.Scenario) {
	p.WriteString(s.Name + ": " + s.Title + "\n" + s.Report + "\n")
}

// section leaves out a heading with nothing under it.
func (p *page) section(heading string, lines ...string) {
	if body := indented(lines...); body != "" {
		p.WriteString("\n" + heading + "\n" + body)
	}
}

func indented(lines ...string) (body string) {
	for line := range strings.Lines(strings.Join(lines, "\n")) {
		if line = strings.TrimRight(line, " \n"); line != "" {
			body += "  " + line + "\n"
		}
	}
	return body
}

func (p *page) tellApart(s scenario.Scenario) {
	p.section("The message has other causes too; it is this one if", s.Diagnosis.TellApart)
	if confirm := describe.ConfirmOf(s); confirm != nil {
		p.section("Confirm it", describe.ConfirmMeaning)
		p.WriteString("\n" + ui.Script([]scenario.Command{confirm.Command}) + "\n")
	}
}

// changes does not indent commands, since that would break a here-document when it is pasted.
func (p *page) changes(s scenario.Scenario) {
	p.section("Mended upstream", describe.Mended(s))
	changes := describe.Changes(s)
	for _, change := range changes {
		p.WriteString("\n" + change.Heading() + "\n" + indented(change.Note()))
		if change.Symptom != "" {
			p.WriteString(indented("The failure then shows as: " + change.Symptom))
		}
		if len(change.Commands) > 0 {
			p.WriteString("\n" + ui.Script(change.Commands) + "\n")
		}
	}
	if slices.ContainsFunc(changes, func(change describe.Change) bool { return len(change.Commands) > 0 }) {
		p.section("Using the commands", ui.ScriptHelp)
	}
}

func (p *page) print(out io.Writer) error {
	_, err := io.WriteString(out, plain.Text(p.String()))
	return err
}
