package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

func (p *Printer) verdict(r result.Result, width int) string {
	colour := red
	switch {
	case r.Verdict == result.Skipped || r.Verdict == result.NotApplicable:
		colour = yellow
	case r.Accepted:
		colour = green
	}
	return p.paint(colour, fmt.Sprintf("%-*s", width, r.Verdict))
}

// Verdict prints a scenario's verdict, and what it is worth.
func (s Progress) Verdict(r result.Result) {
	text := s.prefix + s.printer.verdict(r, 0) + "\n"
	detail := s.prefix + "  "
	if !slices.ContainsFunc(r.Steps, func(step result.Step) bool { return !step.Held }) {
		text += indent(detail, r.Message) // no step has printed it
	}
	text += indent(detail, Failure(r))
	for _, caveat := range r.Caveats {
		text += indent(detail, "caveat: "+caveat)
	}
	for _, input := range r.Inputs {
		text += indent(detail, Input(input))
	}
	var parts []string
	for _, part := range r.Real {
		parts = append(parts, part.Name+" "+part.Version)
	}
	if len(parts) > 0 {
		text += indent(detail, "real: "+strings.Join(parts, ", "))
	}
	for _, standIn := range r.StandIns {
		text += indent(detail, "stand-in: "+standIn)
	}
	s.printer.write(text)
}

// Failure says how the base failed, if the result tells.
func Failure(r result.Result) string {
	if r.Failure == "" {
		return ""
	}
	return "the base failed with: " + redact.Secrets(plain.Text(r.Failure))
}

// Explain gives a verdict with its reasons and the first step that failed.
func Explain(r result.Result) string {
	lines := []string{r.Name + " is " + string(r.Verdict), r.Message, Failure(r)}
	if i := slices.IndexFunc(r.Steps, func(step result.Step) bool { return !step.Passed() }); i >= 0 {
		lines = append(lines, Outcome(r.Steps[i])+"  "+Sentence(r.Steps[i]), r.Steps[i].Evidence)
	}
	return plain.Text(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"))
}

// Input describes a tree or an image that the user gave.
func Input(input result.Input) string {
	which := input.Dir
	switch {
	case input.Image != "":
		which = strings.TrimSpace(input.Image + " " + input.ImageID)
	case input.Modified:
		which = input.Dir + " at " + input.Commit + ", with uncommitted changes"
	case input.Revision != "":
		which = strings.TrimSuffix(input.Dir+"@"+input.Revision+", which is "+input.Commit, ", which is ")
	case input.Commit != "":
		which = input.Dir + " at " + input.Commit
	}
	return fmt.Sprintf("%s %s: %s", input.Role, input.Component, which)
}

// Summary prints a line for each scenario, and the count of each verdict.
func (p *Printer) Summary(results []result.Result, out string) {
	width := 0
	for _, r := range results {
		width = max(width, len(r.Name))
	}
	text := "\n" + p.paint(bold, "Summary") + "\n"
	for _, r := range results {
		why, _, _ := strings.Cut(plain.Text(cmp.Or(r.Message, Failure(r))), "\n")
		row := fmt.Sprintf("  %s  %-*s  %6s  %s", p.verdict(r, len(result.NotReproduced)), width, r.Name, Duration(r.Seconds), why)
		text += strings.TrimRight(row, " ") + "\n"
	}
	p.write(text + Tally(results) + "; results and evidence are in " + plain.Text(out) + "\n")
}

// Tally counts the verdicts of every attempt, as in "1 error, 5 proven".
func Tally(results []result.Result) string {
	counts := map[result.Verdict]int{}
	for _, r := range results {
		for _, repeat := range r.Repeats {
			counts[repeat.Verdict]++
		}
		if len(r.Repeats) == 0 {
			counts[r.Verdict]++
		}
	}
	var parts []string
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict))
	}
	return strings.Join(parts, ", ")
}

// Status prints how a kept bed is.
func (p *Printer) Status(healthy bool, reason, evidence string) {
	heading := p.paint(green, "healthy")
	if !healthy {
		heading = p.paint(red, "broken") + ": " + redact.Secrets(plain.Text(reason))
	}
	p.write(heading + "\n" + indent("  ", redact.Secrets(plain.Text(evidence))))
}
