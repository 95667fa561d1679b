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
	fmt.Fprintf(&page, "## kuberepro: %s\n\n%s| Scenario | Verdict | Time | Why |\n|---|---|---|---|\n", heading, markdownNews(rows))
	for _, r := range rows {
		verdict := string(r.Verdict)
		if r.NewFailure() {
			verdict = "**" + verdict + " (new)**"
		} else if !r.Accepted {
			verdict = "**" + verdict + "**"
		}
		if stale := r.Stale(); stale != "" {
			verdict += ". " + stale
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", markdownName(r), verdict, ui.Duration(r.Seconds), strings.TrimSpace(literal(r.Message)+" "+literal(ui.Failure(r.Result))))
	}
	return page.String()
}

func markdownName(r *row) string { return strings.TrimSpace(r.Name + " " + literal(r.label())) }

func markdownNews(rows []*row) string {
	changed, known := news(rows)
	if known && len(changed) == 0 {
		return "Nothing has changed since the run before.\n\n"
	}
	var text strings.Builder
	for _, r := range changed {
		fmt.Fprintf(&text, "### %s: %s\n\n", markdownName(r), r.Change())
		// Nothing can end an indented block from inside.
		if reason := strings.TrimSpace(clean(r.Reason() + "\n\n" + r.Bisect())); reason != "" {
			text.WriteString("    " + strings.NewReplacer("\n", "\n    ", "\r", "").Replace(reason) + "\n\n")
		}
	}
	return text.String()
}

// literal puts a first line in a code span, where it cannot become a link, a mention or markup.
func literal(text string) string {
	if text = firstLine(text); text == "" {
		return ""
	}
	return "` " + strings.NewReplacer("`", "'", "|", "¦").Replace(text) + " `"
}
