package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// The limits on a YAML file.
const (
	MostBytes = 256 << 10
	// mostValues and mostExpandedBytes count an alias as all that it stands for.
	mostValues        = 20_000
	mostExpandedBytes = 1 << 20
)

// Decode reads a file strictly, and returns the place of its top. Every error starts with the file and a line.
func Decode[T Scenario | Preset | Consequences](file string, text []byte) (decoded T, top Place, err error) {
	top = Line(file, 1)
	if len(text) > MostBytes {
		return decoded, top, top.Problem(fmt.Sprintf("the file is larger than %d KiB; move long scripts into files of their own", MostBytes>>10))
	}
	if err := checkCharacters(file, text); err != nil {
		return decoded, top, err
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return decoded, top, top.Problem("the file is empty; `kuberepro new` writes one to start from")
	} else if err != nil {
		return decoded, top, syntaxError(file, text, err)
	}
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return decoded, top, Line(file, second.Line).Problem("a second YAML document starts here; a file holds one")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return decoded, top, syntaxError(file, text, err)
	}
	top = Place{file, document.Content[0], document.Content[0].Line}
	if err := errors.Join((&expansion{bareTags: bareTags(text)}).measure(file, top.node), checkVersion(top)); err != nil {
		return decoded, top, err
	}

	decoder = yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err = decoder.Decode(&decoded)
	if mistakes, ok := errors.AsType[*yaml.TypeError](err); ok {
		var problems []error
		for _, mistake := range mistakes.Errors {
			problems = append(problems, located(file, text, reword(reflect.TypeFor[T](), mistake)))
		}
		return decoded, top, errors.Join(problems...)
	} else if err != nil {
		return decoded, top, located(file, text, err.Error())
	}
	return decoded, top, errors.Join(checkValues(reflect.ValueOf(decoded), top)...)
}

// checkVersion comes before the keys are read, since a newer version has keys that this one does not know.
func checkVersion(top Place) error {
	at := top.Key("apiVersion")
	if version := resolved(at.node); version != nil && version.Value != Version {
		return at.Problem(fmt.Sprintf("apiVersion is %q, and this kuberepro reads %s; a later version needs a newer kuberepro", version.Value, Version))
	}
	return nil
}

type expansion struct {
	values, bytes int
	bareTags      map[position]bool
}

// measure ends at the limit, so an alias that holds itself ends it too.
func (e *expansion) measure(file string, node *yaml.Node) error {
	at := Line(file, node.Line)
	if e.values, e.bytes = e.values+1, e.bytes+len(node.Value); e.values > mostValues || e.bytes > mostExpandedBytes {
		return at.Problem(fmt.Sprintf("with its aliases written out, the file has more than %d values or %d MiB; use fewer", mostValues, mostExpandedBytes>>20))
	}
	// The library would drop the tag, and a script that starts with ! would lose its first word.
	if tag := tagOf(node, e.bareTags); tag != "" && tag != "!!str" {
		return at.Problem(fmt.Sprintf("YAML reads %s as a tag, which scenarios do not have; put the value in quotes", tag))
	}
	if node.Kind == yaml.AliasNode {
		return e.measure(file, node.Alias)
	}
	for _, child := range node.Content {
		if node.Kind == yaml.SequenceNode && resolved(child).Tag == "!!null" {
			return Line(file, child.Line).Problem("this item of the list is empty; fill it in or remove it")
		}
		if err := e.measure(file, child); err != nil {
			return err
		}
	}
	return nil
}

var (
	libraryLine   = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
)

// located gives a message of the library the form of ours.
func located(file string, text []byte, message string) error {
	parts := libraryLine.FindStringSubmatch(message)
	line, _ := strconv.Atoi(parts[1])
	if anchor := unknownAnchor.FindStringSubmatch(message); anchor != nil {
		before, _, _ := bytes.Cut(text, []byte("*"+anchor[1]))
		line = 1 + bytes.Count(before, []byte("\n"))
	}
	return Line(file, line).Problem(parts[2])
}

// Text writes a value as YAML on one line.
func Text(value Value) (string, error) {
	text, err := yaml.Marshal(flattened(&value))
	return string(bytes.TrimSpace(text)), err
}

func flattened(node *yaml.Node) *yaml.Node {
	node = resolved(node)
	flat := &yaml.Node{Kind: node.Kind, Tag: node.Tag, Value: node.Value, Style: node.Style}
	switch {
	case node.Kind != yaml.ScalarNode:
		flat.Style = yaml.FlowStyle
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		flat.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range node.Content {
		flat.Content = append(flat.Content, flattened(child))
	}
	return flat
}
