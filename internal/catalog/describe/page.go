package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

const introduction = "# Catalog\n\n" +
	"Each entry has the message that you see, why, what to type, and what does not help. `kuberepro show NAME` adds\n" +
	"the programs that it was proven on. `make catalog` writes this page from the scenarios.\n\n" +
	"A fix is `confirmed` in the report's thread, `suggested` there, or `ours`. A bad fix hides the error and does harm.\n\n" +
	ui.ScriptHelp + "\n"

// Page is the catalog in Markdown, by project.
func Page(scenarios []scenario.Scenario) string {
	var contents, entries strings.Builder
	project := ""
	for _, s := range slices.SortedFunc(slices.Values(scenarios), func(a, b scenario.Scenario) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Name, b.Name))
	}) {
		if s.Project != project {
			project = s.Project
			fmt.Fprintf(&contents, "- %s\n", project)
			fmt.Fprintf(&entries, "\n## %s\n", project)
		}
		fmt.Fprintf(&contents, "  - [%s](#%[1]s): %s\n", s.Name, prose(s.Title))
		entries.WriteString("\n" + entry(s) + "\n")
	}
	return introduction + "\n" + contents.String() + entries.String()
}

func entry(s scenario.Scenario) string {
	blocks := []string{
		"### " + s.Name,
		fmt.Sprintf("%s ([report](%s)). `%s` proves it.", prose(s.Title), s.Report, Command(s)),
		fenced("text", Symptom(s.Symptom)),
		"**Why.** " + prose(s.Cause),
	}
	if s.NoFault {
		blocks = []string{blocks[0], fmt.Sprintf("%s. `%s` proves it. %s", prose(s.Title), Command(s), prose(s.Cause))}
	}
	if s.Kubernetes != (scenario.Versions{}) {
		blocks = append(blocks, "**Kubernetes:** "+s.Kubernetes.String()+".")
	}
	if mended := Mended(s); mended != "" {
		blocks = append(blocks, "**Mended upstream.** "+mended)
	}
	if s.Diagnosis.TellApart != "" {
		blocks = append(blocks, "**The message has other causes too. To tell them apart:** "+prose(s.Diagnosis.TellApart))
	}
	if confirm := ConfirmOf(s); confirm != nil {
		blocks = append(blocks, "**Confirm it.** "+prose(confirm.Meaning()), fenced("bash", confirm.Script()))
	}
	for _, change := range Changes(s) {
		blocks = append(blocks, strings.TrimSpace("**"+prose(change.Heading())+".** "+prose(change.Note())))
		if len(change.Commands) > 0 {
			blocks = append(blocks, fenced("bash", ui.Script(change.Commands)))
		}
		if change.Symptom != "" {
			blocks = append(blocks, "The failure then shows as:", fenced("text", change.Symptom))
		}
	}
	return strings.Join(blocks, "\n\n")
}

var markup = strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`, "~", `\~`, "$", `\$`)

// prose keeps text from becoming markup, but for its code spans.
func prose(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = markup.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + "\n" + fence
}
