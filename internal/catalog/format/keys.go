package format

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/internal/text/suggest"
)

var (
	typeWords = map[reflect.Kind]string{
		reflect.String: "text (in quotes, if it has YAML's own signs)", reflect.Int: "a whole number", reflect.Bool: "true or false",
		reflect.Int64: "a time with its unit, such as 30s", reflect.Slice: "a list, such as [a, b]",
	}
	nodeWords = map[yaml.Kind]string{yaml.SequenceNode: "a list", yaml.MappingNode: "a mapping"}
)

// check lists the ways in which the value here does not fit the type that it is read into.
func (p Place) check(t reflect.Type) (problems []error) {
	switch node, kind := resolved(p.node), t.Kind(); {
	case kind == reflect.Pointer:
		return p.check(t.Elem())
	case isNull(node), t == reflect.TypeFor[Value]():
	case node.Kind == yaml.SequenceNode && kind == reflect.Slice:
		for i, item := range node.Content {
			if isNull(item) {
				problems = append(problems, p.Index(i).Problem("this item of the list is empty; fill it in or remove it"))
			}
			problems = append(problems, p.Index(i).check(t.Elem())...)
		}
	case node.Kind == yaml.MappingNode && (kind == reflect.Struct || kind == reflect.Map):
		return p.checkMapping(t)
	case node.Decode(reflect.New(t).Interface()) != nil, kind == reflect.Int && node.Tag == "!!float": // the library cuts a fraction off
		return []error{p.Problem(fmt.Sprintf("want %s here, not %s",
			cmp.Or(typeWords[kind], "a mapping of keys to values"), cmp.Or(nodeWords[node.Kind], fmt.Sprintf("%.40q", node.Value))))}
	}
	return problems
}

func (p Place) checkMapping(t reflect.Type) (problems []error) {
	known, required, types := keysOf(t)
	seen := map[string]entry{}
	for _, e := range p.entries() {
		switch first, doubled := seen[e.key]; {
		case doubled && first.mapping == e.mapping:
			problems = append(problems, e.Problem(fmt.Sprintf("the key %q is given twice, here and on line %d; remove one", e.key, first.line)))
		case doubled: // it overrides a merged key
			continue
		case t.Kind() == reflect.Map:
			problems = append(problems, e.check(t.Elem())...)
		case types[e.key] == nil:
			problems = append(problems, e.Problem(fmt.Sprintf(
				"unknown key %q; did you mean %s? The keys here are %s", e.key, suggest.Nearest(e.key, known), strings.Join(known, ", "))))
		default:
			problems = append(problems, e.check(types[e.key])...)
		}
		seen[e.key] = e
	}
	if len(problems) > 0 { // a missing key is likely the mistyped one
		return problems
	}
	for _, key := range required {
		if node := resolved(seen[key].node); isNull(node) || node.Value == "" && len(node.Content) == 0 {
			problems = append(problems, p.Key(key).Problem(key+" is missing or empty"))
		}
	}
	return problems
}

// keysOf gives a struct's keys, with those of the structs that it inlines. A map has none.
func keysOf(t reflect.Type) (known, required []string, types map[string]reflect.Type) {
	types = map[string]reflect.Type{}
	for inlined := []reflect.Type{t}; t.Kind() == reflect.Struct && len(inlined) > 0; inlined = slices.Delete(inlined, 0, 1) {
		for field := range inlined[0].Fields() {
			key, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			if key == "" {
				inlined = append(inlined, field.Type)
				continue
			}
			if known, types[key] = append(known, key), field.Type; options == "" {
				required = append(required, key)
			}
		}
	}
	return known, required, types
}
