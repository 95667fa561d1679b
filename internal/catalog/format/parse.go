package format

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// These limits count an alias as all that it stands for.
const (
	mostValues        = 20_000
	mostExpandedBytes = 1 << 20
)

// parse returns the top of one plain YAML document: it has no tags, and no keys but text. That is nil if there is none.
func parse(file, text string) (*yaml.Node, error) {
	source := &source{file: file}
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\r' }) {
			return nil, Line(file, i+1).Problem("this line is not plain text; save it as UTF-8, without colour codes")
		}
		source.lines = append(source.lines, []rune(line))
	}
	var top *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return top, source.checkPlain(top)
		case err != nil:
			return nil, source.syntaxError(err)
		case top == nil:
			top = document.Content[0]
		case !isNull(document.Content[0]):
			return nil, Line(file, document.Line).Problem("a second YAML document starts here; give only one")
		}
	}
}

// source is the text that is parsed, and how much of it has been checked.
type source struct {
	file          string
	lines         [][]rune
	values, bytes int
}

// checkPlain ends at the limits, so an alias that holds itself ends it too.
func (s *source) checkPlain(node *yaml.Node) error {
	if node = resolved(node); node == nil {
		return nil
	}
	at := Line(s.file, node.Line)
	if s.values, s.bytes = s.values+1, s.bytes+len(node.Value); s.values > mostValues || s.bytes > mostExpandedBytes {
		return at.Problem(fmt.Sprintf("with its aliases written out, this has more than %d values or %d MiB; use fewer", mostValues, mostExpandedBytes>>20))
	}
	if s.isTagged(node) {
		return at.Problem("YAML reads a ! at the start as a tag, which kuberepro does not have; put the value in quotes")
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && resolved(child).Kind != yaml.ScalarNode {
			return Line(s.file, child.Line).Problem("a key is a list or a mapping, as in a bare {{ template }}; put the value in quotes")
		}
		if err := s.checkPlain(child); err != nil {
			return err
		}
	}
	return nil
}

// isTagged looks at the text, since the library drops a lone ! without a trace, and `! grep x` would become `grep x`.
func (s *source) isTagged(node *yaml.Node) bool {
	if node.Style&yaml.TaggedStyle != 0 {
		return node.Tag != "!!str" && node.Tag != "!!merge"
	}
	line, start := s.lines[min(node.Line, len(s.lines))-1], node.Column-1
	if node.Anchor != "" {
		start += len("&" + node.Anchor)
	}
	rest := line[min(start, len(line)):]
	first := slices.IndexFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) })
	return node.Kind == yaml.ScalarNode && first >= 0 && rest[first] == '!'
}

var libraryMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(unknown anchor '(.*)' referenced|.*)`)

// Pasting brings these, and they do not show in an editor, or in the library's message.
var pasted = []struct {
	pattern *regexp.Regexp
	hint    string
}{
	{regexp.MustCompile("^ *\t"), "this line is indented with a tab character; use spaces"},
	{regexp.MustCompile("^```"), "this line is a code fence of Markdown; remove it"},
	{regexp.MustCompile(`(^ *-?|:)\x{A0}`), "this line has a no-break space; type a plain one"},
}

func (s *source) syntaxError(err error) error {
	parts := libraryMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // the library leaves out the first line's number
	if anchor := parts[3]; anchor != "" {
		line = s.firstLine(regexp.MustCompile(regexp.QuoteMeta("*" + anchor)))
	}
	problems := []error{Line(s.file, line).Problem(parts[2])}
	for _, cause := range pasted {
		if line := s.firstLine(cause.pattern); line > 0 {
			problems = append(problems, Line(s.file, line).Problem(cause.hint))
		}
	}
	return errors.Join(problems...)
}

// firstLine is 0 if no line matches.
func (s *source) firstLine(pattern *regexp.Regexp) int {
	return 1 + slices.IndexFunc(s.lines, func(line []rune) bool { return pattern.MatchString(string(line)) })
}
