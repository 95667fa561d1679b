package output

import "strings"

// predatesList reports whether a file in a folder without a list is from a release that kept none. The folder's
// next update lists such files, so the texts here are those releases', and do not bind the present templates.
func predatesList(name string, data []byte) bool {
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	switch name {
	case Results:
		return isResults(data)
	case JUnit:
		return strings.Contains(text, "?>\n<testsuites>\n  <testsuite name=\"kuberepro\" tests=")
	case Summary:
		return strings.HasPrefix(text, "## kuberepro: ") && strings.Contains(text, "\n| Scenario | Verdict | Time | Why |\n") && strings.HasSuffix(text, " |\n")
	case Index:
		return strings.Contains(text, "</style>\n\n<small>kuberepro · ")
	}
	return isPage(name) && strings.Contains(text, "</style>\n\n<small><a href=\"index.html\">kuberepro</a> / ")
}
