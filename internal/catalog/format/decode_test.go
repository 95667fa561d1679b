package format

import (
	"strings"
	"testing"
)

func TestMergedKeysAreReadAndChecked(t *testing.T) {
	const text = `description: a
variables:
  - &first {name: a, help: shared}
  - {<<: [*first], name: b}
  - <<: *first
`
	preset, top, err := Decode[Preset]("f", []byte(text))
	if err != nil || preset.Variables[1] != (Variable{Name: "b", Help: "shared"}) || preset.Variables[2].Name != "a" {
		t.Fatalf("got %+v (%v)", preset.Variables, err)
	}
	if at := top.Key("variables").Index(1).Key("help").String(); at != "f:3" {
		t.Errorf("the merged key is at %s", at)
	}
	for wrong, says := range map[string]string{
		"bed: {<<: {nodez: 2}}":        `f:6: unknown key "nodez"; did you mean nodes?`,
		"bed: {<<: {nodes: 2.5}}":      "f:6: want a whole number",
		"bed: {<<: text}":              "merge",
		"bed: {modules: {a: {tag: }}}": "did you mean tags?",
		"bed: {null: 2}":               `unknown key "null"`,
		"bed: {ownCNI: maybe}":         `want true or false here, not "maybe"`,
		"bed: [a]":                     "want a mapping of keys to values here, not a list",
	} {
		if _, _, err := Decode[Preset]("f", []byte(text+wrong)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gives %v, want %q", wrong, err, says)
		}
	}
}

func TestAPlaceInNoFileAddsNothing(t *testing.T) {
	if err := (Place{}).Key("a").Index(1).Text().Below(2).Problem("wrong"); err.Error() != "wrong" {
		t.Errorf("got %q", err)
	}
}
