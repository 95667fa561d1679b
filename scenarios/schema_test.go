package scenarios

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	generator "github.com/invopop/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/catalog/scaffold"
)

// The loader reads any scalar as text, as in `prints: 0`.
func anyScalar(s *generator.Schema) {
	s.Type, s.Extras = "", map[string]any{"type": []string{"string", "number", "boolean"}}
}

func generateSchema(t *testing.T) []byte {
	reflector := generator.Reflector{FieldNameTag: "yaml", ExpandedStruct: true, Mapper: func(t reflect.Type) *generator.Schema {
		switch t {
		case reflect.TypeFor[time.Duration]():
			return &generator.Schema{Type: "string", Pattern: `^([0-9.]+(ms|s|m|h))+$`}
		case reflect.TypeFor[format.Value]():
			return &generator.Schema{Description: "Any YAML."}
		}
		return nil
	}}
	// The generator joins its two arguments into an import path.
	if err := reflector.AddGoComments(catalog.ModulePath+"/scenarios", "../internal/catalog/format", generator.WithFullComment()); err != nil {
		t.Fatal(err)
	}
	schema := reflector.Reflect(format.Scenario{})
	schema.ID, schema.Title = format.SchemaID, "kuberepro scenario"

	bed := schema.Definitions["Bed"].Properties
	for _, name := range catalog.Presets() {
		preset, _, err := catalog.ReadPreset(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, choice := range []*generator.Schema{bed.Value("preset"), bed.Value("with").Items} {
			choice.OneOf = append(choice.OneOf, &generator.Schema{Const: name, Description: preset.Description})
		}
	}
	for _, definition := range schema.Definitions {
		for _, key := range []string{"prints", "run", "line", "absent"} {
			if property, has := definition.Properties.Get(key); has && property.Items != nil {
				anyScalar(property.Items)
			} else if has {
				anyScalar(property)
			}
		}
	}
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return append(text, '\n')
}

func TestTheSchemaIsCurrent(t *testing.T) {
	checkGenerated(t, "schema.json", string(generateSchema(t)))
}

func TestEveryKeyIsDescribed(t *testing.T) {
	type object struct {
		Properties map[string]struct{ Description string }
	}
	var schema struct {
		object
		Definitions map[string]object `json:"$defs"`
	}
	if err := json.Unmarshal(Schema(), &schema); err != nil || len(schema.Properties) == 0 {
		t.Fatalf("the schema has no keys (%v)", err)
	}
	schema.Definitions["Scenario"] = schema.object
	for name, definition := range schema.Definitions {
		for key, property := range definition.Properties {
			if property.Description == "" {
				t.Errorf("%s.%s needs a comment in internal/catalog/format", name, key)
			}
		}
	}
}

func validator(t *testing.T) func(text string) error {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource(format.SchemaID, document)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile(format.SchemaID)
	return func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
}

func TestEveryScenarioSatisfiesTheSchema(t *testing.T) {
	validate := validator(t)
	names, _ := fs.Glob(files, "*/*/scenario.yaml")
	if len(names) != len(Catalog()) {
		t.Errorf("%d of %d scenarios are at PROJECT/NAME/scenario.yaml", len(names), len(Catalog()))
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err == nil {
			err = validate(string(text))
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheSchemaTakesANewScenarioAndRefusesMistakes(t *testing.T) {
	validate, sound := validator(t), newScenario(t)
	if err := validate(sound); err != nil {
		t.Fatal(err)
	}
	for right, wrong := range map[string]string{
		"\nstandIns:": "\nstandins:", "\ncause:": "\n#", "io/v1": "io/v2", "preset: hosts": "preset: host", "nodes: 1": "nodes: one",
		"within: 10s": "within: 10", "source: ours": "source: mine", "run: chmod 700": "rum: chmod 700",
	} {
		if validate(strings.Replace(sound, right, wrong, 1)) == nil {
			t.Errorf("the schema takes %q in place of %q", wrong, right)
		}
	}
}

func newScenario(t *testing.T) string {
	dir := t.TempDir()
	if _, err := scaffold.InCatalog(dir, "a", "b", Schema()); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "a", "scenario.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
