package format

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// Place is a spot in a file, for messages.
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
func (p Place) Problem(message string) error { return fmt.Errorf("%s: %s", p, message) }

// Key is the place of a mapping's key, or else the mapping's own.
func (p Place) Key(name string) Place {
	if node := resolved(p.node); node != nil && node.Kind == yaml.MappingNode {
		for i := 0; i < len(node.Content); i += 2 {
			if key := node.Content[i]; key.Value == name {
				return Place{p.file, node.Content[i+1], key.Line}
			}
		}
	}
	return Line(p.file, p.line)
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
