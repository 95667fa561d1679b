package proof

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// excerpt shortens matched lines to what a person will read. The transcript has them whole.
func excerpt(lines []string) []string {
	const mostLines, mostBytes = 4, 1000
	var kept []string
	for _, line := range lines {
		if line = strings.TrimSpace(redact.Secrets(line)); len(line) > mostBytes {
			line = strings.ToValidUTF8(line[:mostBytes], "") + " [...]"
		}
		if len(kept) < mostLines && !slices.Contains(kept, line) {
			kept = append(kept, line)
		}
	}
	return kept
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return excerpt([]string{text[strings.LastIndex(text, "\n")+1:]})[0]
}

var complaining = regexp.MustCompile(`(?im)^.*\b(fatal|error|failed|cannot|denied)\b[^=].*$`)

// complaint picks the line of a failed command's output that most likely says why. Many programs end with a summary.
func complaint(output string) string {
	output = redact.Secrets(output)
	if lines := complaining.FindAllString(output, -1); len(lines) > 0 {
		return lastLine(lines[len(lines)-1])
	}
	return cmp.Or(lastLine(output), "it printed nothing")
}

func whyItFailed(failed *bed.ExitError) string {
	if failed.Reason != "" {
		return lastLine(failed.Reason)
	}
	return complaint(failed.Output)
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
