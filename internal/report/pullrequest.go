package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// PullRequest is Markdown about each candidate that a run has judged. It names commits, and none of the user's folders.
func PullRequest(run result.Run) string {
	var sections []string
	for _, r := range runWithoutSecrets(run).Scenarios {
		if len(r.Steps) > 0 && slices.ContainsFunc(r.Inputs, func(input result.Input) bool { return input.Role == "candidate" }) {
			sections = append(sections, fmt.Sprintf("### kuberepro %s: %s\n\n%s", r.Name, r.Verdict, fenced(proofInBrief(r, run.Tool))))
		}
	}
	return strings.Join(sections, "\n")
}

func proofInBrief(r result.Result, tool string) string {
	lines := []string{r.Title, cmp.Or(r.Report, r.Cause)}
	if failure := ui.Failure(r); failure != "" {
		lines = append(lines, failure)
	}
	for _, input := range r.Inputs {
		which := cmp.Or(input.Image, input.Commit, "a folder that is no git checkout")
		if input.Modified {
			which += ", with uncommitted changes"
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s", input.Role, input.Component, which))
	}
	lines = append(lines, "")
	for _, step := range r.Steps {
		lines = append(lines, ui.Outcome(step)+"  "+ui.Sentence(step), "        "+firstLine(cmp.Or(step.Message, step.Evidence)))
		for line := range strings.Lines(ui.Findings(step)) {
			lines = append(lines, "        "+strings.TrimSuffix(line, "\n"))
		}
	}
	lines = append(lines, "")
	for _, caveat := range r.Caveats {
		lines = append(lines, "caveat: "+caveat)
	}
	for _, standIn := range r.StandIns {
		lines = append(lines, "stand-in: "+standIn)
	}
	return plain.Text(strings.Join(append(lines, "kuberepro "+tool), "\n"))
}

// fenced puts text in a code block that nothing in it can end.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "\n" + text + "\n" + fence + "\n"
}
