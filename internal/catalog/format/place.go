package format

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// Place is a spot in a file, for messages. Its zero value is in no file.
type Place struct {
	file string
	node *yaml.Node
	line int
}

// Line is a place in a file that is not YAML.
func Line(file string, line int) Place { return Place{file: file, line: line} }

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.file, max(p.line, 1)) }

// File is the file's path, as messages give it.
func (p Place) File() string { return p.file }

// Problem makes an error that starts with the file and the line.
func (p Place) Problem(message string) error {
	if p.file == "" {
		return errors.New(message)
	}
	return fmt.Errorf("%s: %s", p, message)
}

// Key is the place of a mapping's key, or else the mapping's own.
func (p Place) Key(name string) Place {
	for _, e := range p.entries() {
		if e.key == name {
			return e.Place
		}
	}
	return Line(p.file, p.line)
}

// entry is the place of a value, with its key and the mapping that it is written in.
type entry struct {
	Place
	key     string
	mapping *yaml.Node
}

// entries lists a mapping's own keys, and then those that << merges into it.
func (p Place) entries() []entry {
	var own, merged []entry
	node := resolved(p.node)
	for i := 0; node != nil && node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		key, at := node.Content[i], Place{p.file, node.Content[i+1], node.Content[i].Line}
		if key.Tag != "!!merge" {
			own = append(own, entry{at, resolved(key).Value, node})
			continue
		}
		merged = append(merged, at.entries()...)
		for j := 0; at.node.Kind == yaml.SequenceNode && j < len(at.node.Content); j++ {
			merged = append(merged, at.Index(j).entries()...)
		}
	}
	return append(own, merged...)
}

// Index is the place of a list's item, or else the list's own.
func (p Place) Index(i int) Place {
	if node := resolved(p.node); node != nil && node.Kind == yaml.SequenceNode && i < len(node.Content) {
		return Place{p.file, node.Content[i], node.Content[i].Line}
	}
	return Line(p.file, p.line)
}

// Text is the place of the first line of the text here.
func (p Place) Text() Place {
	if node := resolved(p.node); node != nil && node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		return Line(p.file, node.Line+1)
	}
	return p
}

// Below is the place of a later line of the text here. Only in a block or a file are the text's lines the file's.
func (p Place) Below(lines int) Place {
	if p.node != nil {
		return p
	}
	return Line(p.file, max(p.line, 1)+lines)
}

func resolved(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node == nil || resolved(node).Tag == "!!null" }
