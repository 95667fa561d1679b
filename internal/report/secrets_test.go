package report

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// fillFreeText puts a text into every string but the identifiers.
func fillFreeText(t *testing.T, v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(text)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fillFreeText(t, v.Index(0), text)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillFreeText(t, v.Elem(), text)
	case reflect.Struct:
		for i := 0; i < v.NumField() && v.Type() != reflect.TypeFor[time.Time](); i++ {
			if !slices.Contains(identifiers[v.Type()], v.Type().Field(i).Name) {
				fillFreeText(t, v.Field(i), text)
			}
		}
	case reflect.Map, reflect.Interface, reflect.Array:
		t.Errorf("a result holds a %s, which detachedTexts does not read", v.Type())
	}
}

func TestNoFieldOfAResultKeepsAValueThatAnotherShowsToBeSecret(t *testing.T) {
	var r result.Result
	fillFreeText(t, reflect.ValueOf(&r).Elem(), "saw Kx81inEveryField")
	r.Steps[0].Evidence = "db_password: Kx81inEveryField"
	before, _ := json.Marshal(r)
	if got, _ := json.Marshal(WithoutSecrets(r)); strings.Contains(string(got), "Kx81") || !strings.Contains(string(got), "saw "+redact.Mark) {
		t.Errorf("got %s", got)
	}
	if after, _ := json.Marshal(r); string(after) != string(before) {
		t.Errorf("the original became %s", after)
	}
}

func TestASettingLeavesAStepsNameButNotItsFolder(t *testing.T) {
	redact.NoteSetting("vsphere_password", "two odd words")
	redact.NoteSetting("db_password", "fix-77")
	got := StepWithoutSecrets(result.Step{Name: "a=b, vsphere_password=two odd words, c=d", Evidence: "no fix-77", Folder: "s/fix-77"})
	want := result.Step{Name: "a=b, vsphere_password=[redacted], c=d", Evidence: "no [redacted]", Folder: "s/fix-77"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
