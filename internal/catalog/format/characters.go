package format

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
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

// Pasting brings these, and they do not show in an editor, or in the library's message.
var pasted = []struct {
	pattern *regexp.Regexp
	hint    string
}{
	{regexp.MustCompile("^ *\t"), "this line is indented with a tab character; use spaces"},
	{regexp.MustCompile("^```"), "this line is a code fence of Markdown; remove it"},
	{regexp.MustCompile(`(^ *-?|:)\x{A0}`), "this line has a no-break space; type a plain one"},
}

// syntaxError adds the likely causes to the library's message.
func syntaxError(file string, text []byte, err error) error {
	problems := []error{located(file, text, err.Error())}
	lines := bytes.Split(text, []byte("\n"))
	for _, cause := range pasted {
		if i := slices.IndexFunc(lines, cause.pattern.Match); i >= 0 {
			problems = append(problems, Line(file, i+1).Problem(cause.hint))
		}
	}
	return errors.Join(problems...)
}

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
