package report

import (
	"reflect"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// identifiers are the fields by which programs read a result and find its files, so a password that happens to be
// "control" must not change them. Every other string is taken for free text.
var identifiers = map[reflect.Type][]string{
	reflect.TypeFor[result.Result](): {"Name", "Verdict"},
	reflect.TypeFor[result.Repeat](): {"Verdict"},
	reflect.TypeFor[result.Step]():   {"Kind", "Source", "Folder"},
	reflect.TypeFor[result.Advice](): {"Kind", "Source"},
	reflect.TypeFor[result.Change](): {"How"},
	reflect.TypeFor[result.Input]():  {"Role", "Component"},
}

func runWithoutSecrets(run result.Run) result.Run {
	run.Scenarios = slices.Clone(run.Scenarios)
	for i, r := range run.Scenarios {
		run.Scenarios[i] = WithoutSecrets(r)
	}
	return run
}

// WithoutSecrets returns a copy of a result with all its free text redacted.
func WithoutSecrets(r result.Result) result.Result {
	redact.Together(detachedTexts(reflect.ValueOf(&r).Elem()))
	return r
}

// StepWithoutSecrets returns a copy of a step with all its free text redacted.
func StepWithoutSecrets(step result.Step) result.Step {
	redact.Together(detachedTexts(reflect.ValueOf(&step).Elem()))
	return step
}

// detachedTexts returns the free text in a value, after copying all that the value shares with its original.
// A test fails if a result gains a field of a kind that is not handled here.
func detachedTexts(v reflect.Value) []*string {
	var texts []*string
	switch v.Kind() {
	case reflect.String:
		texts = append(texts, v.Addr().Convert(reflect.TypeFor[*string]()).Interface().(*string))
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && !slices.Contains(identifiers[v.Type()], field.Name) {
				texts = append(texts, detachedTexts(v.Field(i))...)
			}
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			texts = append(texts, detachedTexts(v.Index(i))...)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			copied := reflect.New(v.Type().Elem())
			copied.Elem().Set(v.Elem())
			v.Set(copied)
			texts = detachedTexts(copied.Elem())
		}
	}
	return texts
}
