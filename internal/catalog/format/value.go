package format

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// CheckValue refuses a variable's value that is not one plain YAML document. The text reaches a bed as it is, where
// `vars` gives it the meaning that Ansible would: yes is true, and 0644 is a number.
func CheckValue(value string) error {
	if _, err := parse("", value); err != nil {
		return fmt.Errorf("the value is not YAML that a bed can read (quote it to make it a string): %w", err)
	}
	return nil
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
