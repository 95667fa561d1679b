package format

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// deepestValue is well inside what Python's stack allows PyYAML.
const deepestValue = 100

// CheckValue refuses a variable's value that a bed's console could not read. The console reads it with PyYAML's
// safe_load, which knows YAML 1.1's standard types and no others.
func CheckValue(value string) error {
	if err := checkAsPyYAML(value); err != nil {
		return fmt.Errorf("the value is not YAML that a bed can read (quote it to make it a string): %w", err)
	}
	return nil
}

// tabStandIn is a private-use character, which YAML takes for a letter.
const tabStandIn = "\ue009"

// stricter rewrites what Go's parser allows and PyYAML's does not, so that it shows: the escape \' becomes an
// unknown one, and a tab, which PyYAML takes only in quotes, blocks and comments, becomes text.
var stricter = strings.NewReplacer(`\\`, `\\`, `\'`, `\q'`, "\\\t", `\ `+tabStandIn, "\t", tabStandIn)

// tightComment follows a block's | or > with no space, which PyYAML refuses. A letter there has Go's parser refuse it too.
var tightComment = regexp.MustCompile(`([|>][-+0-9]*)#`)

func checkAsPyYAML(value string) error {
	if strings.HasPrefix(value, "\xff\xfe") || strings.HasPrefix(value, "\xfe\xff") {
		return errors.New("it is not UTF-8")
	}
	if _, err := onlyDocument(value); err != nil {
		return err
	}
	value = tightComment.ReplaceAllString(stricter.Replace(value), "${1}x#")
	document, err := onlyDocument(value)
	if err != nil {
		return fmt.Errorf(`it has a tab outside quotes, the escape \', or a # right after | or >: %w`, err)
	}
	checker := valueChecker{anchors: map[string]bool{}, lines: strings.Split(value, "\n")}
	return checker.checkAll(document.Content, 0)
}

func onlyDocument(value string) (*yaml.Node, error) {
	decoder, document := yaml.NewDecoder(strings.NewReader(value)), new(yaml.Node)
	err := decoder.Decode(document)
	if err == nil {
		if err = decoder.Decode(new(yaml.Node)); err == nil {
			return nil, errors.New("it holds several documents")
		}
	}
	if errors.Is(err, io.EOF) {
		return document, nil
	}
	return nil, err
}

type valueChecker struct {
	anchors map[string]bool
	lines   []string
}

func (c valueChecker) checkAll(nodes []*yaml.Node, depth int) error {
	for _, node := range nodes {
		if err := c.check(node, depth); err != nil {
			return err
		}
	}
	return nil
}

func (c valueChecker) check(node *yaml.Node, depth int) error {
	if depth > deepestValue {
		return fmt.Errorf("it is nested more than %d deep", deepestValue)
	}
	if err := c.noteAnchor(node); err != nil {
		return err
	}
	tag := c.tagOf(node)
	switch {
	case resolved(node).Kind == yaml.ScalarNode:
		return checkScalar(tag, resolved(node))
	case node.Kind == yaml.AliasNode:
		return nil
	case node.Kind == yaml.MappingNode && (tag == "!!map" || tag == "!!set"):
		return c.checkMapping(node, depth+1)
	case node.Kind == yaml.SequenceNode && (tag == "!!omap" || tag == "!!pairs"):
		for _, item := range node.Content {
			pair := resolved(item)
			if pair.Kind != yaml.MappingNode || len(pair.Content) != 2 || c.isSpecialKey(pair.Content[0]) {
				return fmt.Errorf("each item of %s must be one key with its value", tag)
			}
		}
	case node.Kind != yaml.SequenceNode || tag != "!!seq":
		return fmt.Errorf("the tag %s is unknown, or does not fit a list or a mapping", tag)
	}
	return c.checkAll(node.Content, depth+1)
}

func (c valueChecker) checkMapping(mapping *yaml.Node, depth int) error {
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		var err error
		switch {
		case resolved(key).Kind != yaml.ScalarNode:
			err = errors.New("a key is a list or a mapping, as in an unquoted {{ template }}")
		case c.tagOf(key) == "!!merge" && !isMergeable(resolved(value)):
			err = errors.New("<< takes a mapping, or a list of mappings")
		case c.isSpecialKey(key):
			err = c.noteAnchor(key)
		default:
			err = c.check(key, depth)
		}
		if err == nil {
			err = c.check(value, depth)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isSpecialKey knows << and =, which are allowed only as a mapping's keys.
func (c valueChecker) isSpecialKey(key *yaml.Node) bool {
	return c.tagOf(key) == "!!merge" || c.tagOf(key) == "!!value"
}

func (c valueChecker) noteAnchor(node *yaml.Node) error {
	if c.anchors[node.Anchor] {
		return fmt.Errorf("the anchor &%s is defined twice", node.Anchor)
	}
	c.anchors[node.Anchor] = node.Anchor != ""
	return nil
}

// tagOf returns a node's tag as PyYAML resolves it.
func (c valueChecker) tagOf(node *yaml.Node) string {
	node = resolved(node)
	if node.Kind == yaml.ScalarNode && node.Style&yaml.TaggedStyle == 0 && (node.Style == 0 || c.hasBareTag(node)) {
		return implicitTag(node.Value)
	}
	return node.ShortTag()
}

// hasBareTag finds the "!" that Go's parser drops, and with which PyYAML reads quoted text as if it were not.
func (c valueChecker) hasBareTag(node *yaml.Node) bool {
	if node.Line > len(c.lines) {
		return false
	}
	line := []rune(c.lines[node.Line-1])
	text := string(line[min(len(line), node.Column-1):])
	return strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(text, "&"+node.Anchor), " "), "!")
}

func isMergeable(node *yaml.Node) bool {
	if node.Kind != yaml.SequenceNode {
		return node.Kind == yaml.MappingNode
	}
	for _, item := range node.Content {
		if resolved(item).Kind != yaml.MappingNode {
			return false
		}
	}
	return true
}
