package format

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/text/suggest"
)

var (
	unknownKey = regexp.MustCompile(`field (.*) not found in type (\S+)$`)
	doubledKey = regexp.MustCompile(`mapping key (.*) already defined at line (\d+)$`)
	wrongType  = regexp.MustCompile("(?s)cannot unmarshal !!(\\w+)( `.*`)? into (\\S+)$")
)

// reword puts a message of the library in the words of the file, and not of Go.
func reword(top reflect.Type, message string) string {
	if found := unknownKey.FindStringSubmatch(message); found != nil {
		keys := keysByType(top, map[string][]string{})[found[2]]
		return strings.TrimSuffix(message, found[0]) +
			fmt.Sprintf("unknown key %q; did you mean %s? The keys here are %s", found[1], suggest.Nearest(found[1], keys), strings.Join(keys, ", "))
	}
	if found := wrongType.FindStringSubmatch(message); found != nil {
		given := cmp.Or(map[string]string{"seq": "a list", "map": "a mapping"}[found[1]], strings.TrimSpace(found[2]))
		return strings.TrimSuffix(message, found[0]) + fmt.Sprintf("want %s here, not %s", describeType(found[3]), given)
	}
	return doubledKey.ReplaceAllString(message, "the key $1 is given twice, here and on line $2; keep one")
}

func describeType(name string) string {
	if strings.HasPrefix(name, "[]") {
		return "a list, such as [a, b]"
	}
	return cmp.Or(map[string]string{
		"string": "text (in quotes, if it has YAML's own signs)", "int": "a whole number", "bool": "true or false",
		"time.Duration": "a time with its unit, such as 30s",
	}[name], "a mapping of keys to values")
}

// keyOf returns a field's key, which is empty for a struct whose keys are inlined.
func keyOf(field reflect.StructField) (key string, required bool) {
	key, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
	return key, options == ""
}

func keysByType(t reflect.Type, keys map[string][]string) map[string][]string {
	for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, t.Kind()) {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t == reflect.TypeFor[Value]() || keys[t.String()] != nil {
		return keys
	}
	for field := range t.Fields() {
		keysByType(field.Type, keys)
		if key, _ := keyOf(field); key != "" {
			keys[t.String()] = append(keys[t.String()], key)
		} else {
			keys[t.String()] = append(keys[t.String()], keys[field.Type.String()]...)
		}
	}
	return keys
}

// checkValues lists the required keys that are absent or empty, and the fractions that the library has cut off.
func checkValues(value reflect.Value, at Place) (problems []error) {
	switch value.Kind() {
	case reflect.Int:
		if node := resolved(at.node); node != nil && node.Tag == "!!float" {
			return []error{at.Problem("want a whole number here, not " + node.Value)}
		}
	case reflect.Pointer:
		return checkValues(value.Elem(), at)
	case reflect.Slice:
		for i := range value.Len() {
			problems = append(problems, checkValues(value.Index(i), at.Index(i))...)
		}
	case reflect.Struct:
		for field, inner := range value.Fields() {
			switch key, required := keyOf(field); {
			case key == "":
				problems = append(problems, checkValues(inner, at)...)
			case required && (inner.IsZero() || inner.Kind() == reflect.Slice && inner.Len() == 0):
				problems = append(problems, at.Key(key).Problem(key+" is missing or empty"))
			default:
				problems = append(problems, checkValues(inner, at.Key(key))...)
			}
		}
	}
	return problems
}
