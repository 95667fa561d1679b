package ui

import (
	"fmt"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
)

// The limits on what a terminal and a pull request are shown. The page and results.json have the rest.
const (
	mostChanges   = 15
	mostDiffLines = 12
)

// ChangeCount says how much a fix has changed. It is empty for a step whose changes were not looked at.
func ChangeCount(step result.Step) string {
	switch {
	case len(step.Changes) == 1:
		return "it changed 1 thing"
	case len(step.Changes) > 1:
		return fmt.Sprintf("it changed %d things", len(step.Changes))
	case step.Kind == result.Fix && len(step.Checked) > 0:
		return "it changed nothing that a snapshot records"
	}
	return ""
}

// Findings lists what was checked of a step, and what it changed.
func Findings(step result.Step) string {
	var text strings.Builder
	if len(step.Checked) > 0 {
		text.WriteString("checked:\n" + indent("  ", strings.Join(step.Checked, "\n")))
	}
	if step.Kind == result.BadFix {
		return text.String()
	}
	if text.WriteString(ChangeCount(step)); len(step.Changes) > 0 {
		text.WriteString(":\n")
	}
	for i, change := range step.Changes {
		if i == mostChanges {
			fmt.Fprintf(&text, "  [%d more are in results.json]\n", len(step.Changes)-i)
			break
		}
		lines := strings.SplitAfter(strings.TrimSuffix(change.Diff, "\n"), "\n")
		if more := len(lines) - mostDiffLines; more > 1 {
			lines = append(lines[:mostDiffLines], "[...]")
		}
		text.WriteString(indent("  ", change.String()) + indent("    ", strings.Join(lines, "")))
	}
	return text.String()
}
