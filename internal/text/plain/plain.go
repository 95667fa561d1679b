// Package plain turns what programs print and editors save into plain text.
package plain

import (
	"io"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Colour and cursor codes, and the codes that set a terminal's title or links.
var escapes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)`)

// Decode reads UTF-8, or the encoding that a byte order mark names.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, textunicode.BOMOverride(encoding.Nop.NewDecoder()))
}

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
