package scenarios

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

const (
	indexIntroduction = "# Catalog\n\n" +
		"Each project's page has, for each scenario, the message that you see, why, what to type, and what does not help.\n" +
		"`kuberepro show NAME` adds the programs that it was proven on. `make catalog` writes these pages from the scenarios.\n"
	projectIntroduction = "This page is a part of the [catalog](../catalog.md), which `make catalog` writes.\n" +
		"A fix is `confirmed` in the report's thread, `suggested` there, or `ours`. A bad fix hides the error and does harm.\n\n" +
		ui.ScriptHelp + "\n"
)

func TestTheCatalogIsCurrent(t *testing.T) {
	byProject := map[string][]scenario.Scenario{}
	for _, s := range slices.SortedFunc(slices.Values(Catalog()), func(a, b scenario.Scenario) int { return cmp.Compare(a.Name, b.Name) }) {
		byProject[s.Project] = append(byProject[s.Project], s)
	}
	index := indexIntroduction
	for _, project := range slices.Sorted(maps.Keys(byProject)) {
		page := "catalog/" + project + ".md"
		index += fmt.Sprintf("\n## %s\n%s", project, contents(page, byProject[project]))
		text := fmt.Sprintf("# Catalog: %s\n\n%s\n%s", project, projectIntroduction, contents("", byProject[project]))
		for _, s := range byProject[project] {
			text += "\n" + entry(s) + "\n"
		}
		checkGenerated(t, "../docs/"+page, text)
	}
	checkGenerated(t, "../docs/catalog.md", index)

	pages, _ := filepath.Glob("../docs/catalog/*.md") // the pattern is sound
	for _, page := range pages {
		if byProject[strings.TrimSuffix(filepath.Base(page), ".md")] == nil && (!*update || os.Remove(page) != nil) {
			t.Errorf("%s is of no project; run `make catalog`", page)
		}
	}
}

func contents(page string, scenarios []scenario.Scenario) (list string) {
	for _, s := range scenarios {
		list += fmt.Sprintf("- [%s](%s#%[1]s): %[3]s\n", s.Name, page, prose(s.Title))
	}
	return list
}

func entry(s scenario.Scenario) string {
	blocks := []string{
		"## " + s.Name,
		fmt.Sprintf("%s ([report](%s)). `%s` proves it.", prose(s.Title), s.Report, describe.Command(s)),
		fenced("text", describe.Symptom(s.Symptom)),
		"**Why.** " + prose(s.Cause),
	}
	if s.NoFault {
		blocks = []string{blocks[0], fmt.Sprintf("%s. `%s` proves it. %s", prose(s.Title), describe.Command(s), prose(s.Cause))}
	}
	if s.Kubernetes != (scenario.Versions{}) {
		blocks = append(blocks, "**Kubernetes:** "+s.Kubernetes.String()+".")
	}
	if mended := describe.Mended(s); mended != "" {
		blocks = append(blocks, "**Mended upstream.** "+mended)
	}
	if s.Diagnosis.TellApart != "" {
		blocks = append(blocks, "**The message has other causes too. To tell them apart:** "+prose(s.Diagnosis.TellApart))
	}
	if confirm := describe.ConfirmOf(s); confirm != nil {
		blocks = append(blocks, "**Confirm it.** "+describe.ConfirmMeaning, fenced("bash", ui.Script([]scenario.Command{confirm.Command})))
	}
	for _, change := range describe.Changes(s) {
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
