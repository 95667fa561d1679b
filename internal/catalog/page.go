package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

const introduction = "# Catalog\n\n" +
	"`make catalog` writes this page from the scenarios. `kuberepro show NAME` adds each one's cause, real parts and\n" +
	"stand-ins. A fix is `confirmed` in its thread, `suggested` there, or `ours`.\n"

// Page is the catalog in Markdown, by project.
func Page(scenarios []scenario.Scenario) string {
	var page strings.Builder
	page.WriteString(introduction)
	project := ""
	for _, s := range slices.SortedFunc(slices.Values(scenarios), func(a, b scenario.Scenario) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Name, b.Name))
	}) {
		if s.Project != project {
			project = s.Project
			fmt.Fprintf(&page, "\n## %s\n| Scenario | Bed | Failure | Cured by | Not cured by |\n|---|---|---|---|---|\n", project)
		}
		bed, failure := string(s.Bed.Kind), s.Title
		if s.Kubernetes != (scenario.Versions{}) {
			bed += ", " + s.Kubernetes.String()
		}
		if fragments := s.Symptom.Signature.Line; len(fragments) > 0 {
			failure += "<br>`" + strings.Join(fragments, " … ") + "`"
		}
		var fixes, nonFixes []string
		for _, fix := range s.Fixes {
			fixes = append(fixes, fmt.Sprintf("%s (%s)", fix.Name, fix.Source))
		}
		for _, advice := range s.NonFixes {
			nonFixes = append(nonFixes, advice.Name)
		}
		fmt.Fprintf(&page, "| [%s](%s) | %s | %s | %s | %s |\n", s.Name, s.Report, bed, failure, strings.Join(fixes, "<br>"), strings.Join(nonFixes, "<br>"))
	}
	return page.String()
}
