package format

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// checkCharacters gives the line, which the library does not.
func checkCharacters(file string, text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.ContainsFunc(line, isForbidden) {
			return Line(file, number).Problem("this line is not plain text; save the file as UTF-8, without colour codes")
		}
	}
	return nil
}

func isForbidden(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' }

type position struct{ line, column int }

var bareTag = regexp.MustCompile(`(?:&[\w-]+\s+)?!\s`)

// bareTags finds each ! that stands alone. Where a value starts with one, the library drops it and leaves no trace.
func bareTags(text []byte) map[position]bool {
	found, number := map[position]bool{}, 0
	for line := range bytes.Lines(text) {
		number++
		column, counted := 1, 0
		for _, match := range bareTag.FindAllIndex(line, -1) {
			column, counted = column+utf8.RuneCount(line[counted:match[0]]), match[0]
			found[position{number, column}] = true
		}
	}
	return found
}

// tagOf returns the tag that was written before a value, if any.
func tagOf(node *yaml.Node, bare map[position]bool) string {
	switch {
	case node.Style&yaml.TaggedStyle != 0:
		return node.Tag
	case bare[position{node.Line, node.Column}]:
		return "!"
	}
	return ""
}
