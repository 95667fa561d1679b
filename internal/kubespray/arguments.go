package kubespray

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// selectors are the options whose values only choose tasks or hosts.
var selectors = []string{"-t", "--tags", "--skip-tags", "-l", "--limit", "--start-at-task"}

// option splits a word into an option and the value that is joined to it.
var option = regexp.MustCompile(`(?s)^(--[a-z-]+|-v+$|-[a-zA-Z])=?(.*)`)

// assignment is one of the KEY=VALUE pairs that -e takes, with the value in quotes or not.
var assignment = regexp.MustCompile(`(\w+)=(?:"([^"]*)"|'([^']*)'|(\S+))`)

// Outline gives a playbook and its arguments for publication, without the values that might be secret.
func Outline(words []string) string {
	shown, last := slices.Clone(words[:1]), ""
	for _, word := range words[1:] {
		if parts := option.FindStringSubmatch(word); parts != nil {
			if last, word, shown = parts[1], parts[2], append(shown, parts[1]); word == "" {
				continue
			}
		}
		if !slices.Contains(selectors, last) {
			word = "…"
		}
		shown, last = append(shown, word), ""
	}
	return strings.Join(shown, " ")
}

// NoteArguments has the secrets in a play's extra variables hidden wherever they occur, as those of a set step are.
func NoteArguments(words []string) {
	for _, word := range words {
		if parts := option.FindStringSubmatch(word); parts != nil {
			word = parts[2]
		}
		if strings.HasPrefix(word, "{") {
			redact.NoteSetting("extra_vars", word)
			continue
		}
		for _, pair := range assignment.FindAllStringSubmatch(word, -1) {
			redact.NoteSetting(pair[1], strconv.Quote(pair[2]+pair[3]+pair[4]))
		}
	}
}
