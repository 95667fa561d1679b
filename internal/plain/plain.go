// Package plain turns what programs print into text that is safe to show.
package plain

import (
	"regexp"
	"strings"
	"unicode"
)

// Colour and cursor codes, and the codes that set a terminal's title or links.
var escapes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)`)

// Text drops terminal codes and control characters other than tab and newline, and mends invalid UTF-8.
func Text(text string) string {
	text = escapes.ReplaceAllLiteralString(strings.ToValidUTF8(text, "\uFFFD"), "")
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
