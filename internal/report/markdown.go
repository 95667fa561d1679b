package report

import (
	"fmt"
	"strings"

	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// markdown is the front page for a CI job's summary.
func markdown(rows []*row) string {
	var page strings.Builder
	heading := ui.Tally(latest(rows))
	if nothingProven(rows) {
		heading = "❌ nothing was proven in the last night's runs; " + heading
	}
	fmt.Fprintf(&page, "## kuberepro: %s\n\n| Scenario | Verdict | Time | Why |\n|---|---|---|---|\n", heading)
	for _, r := range rows {
		verdict := string(r.Verdict)
		if r.NewFailure() {
			verdict = "**" + verdict + " (new)**"
		} else if !r.Accepted {
			verdict = "**" + verdict + "**"
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", strings.TrimSpace(r.Name+" "+literal(r.label())), verdict, ui.Duration(r.Seconds), literal(r.Message))
	}
	return page.String()
}

// literal puts a first line in a code span, where it cannot become a link, a mention or markup.
func literal(text string) string {
	if text = firstLine(text); text == "" {
		return ""
	}
	return "` " + strings.NewReplacer("`", "'", "|", "¦").Replace(text) + " `"
}
