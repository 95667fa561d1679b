package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

const (
	scenarioFile = "scenario.yaml"
	schemaFile   = "scenario.schema.json"
)

// InCatalog writes a scenario into the user's catalog, and the schema beside it for their editor. The project may be empty.
func InCatalog(catalog, name, project string, schema []byte) (next string, err error) {
	if _, err := os.Stat(filepath.Join(catalog, scenarioFile)); err == nil {
		return "", fmt.Errorf("%s is one scenario's folder; give --catalog the folder above it", catalog)
	}
	dir := filepath.Join(catalog, name)
	if err := (fields{Project: project, Schema: "../" + schemaFile}).createYAML(dir); err != nil {
		return "", err
	}
	given := catalog
	if catalog == "." { // the working folder may hold anything
		given = dir
	}
	return fmt.Sprintf(`wrote %s
It is a small scenario that is proven as it stands. Edit it towards your report, and after each edit:
  kuberepro lint %s
  kuberepro run %s --catalog %[2]s --full`, filepath.Join(dir, scenarioFile), shellescape.Quote(given), name), writeSchema(catalog, schema)
}

// InCheckout writes a scenario among the built-in ones.
func InCheckout(scenarios, name, project string) (next string, err error) {
	dir := filepath.Join(scenarios, project, name)
	if err := (fields{Project: project, Schema: "../../schema.json"}).createYAML(dir); err != nil {
		return "", err
	}
	return fmt.Sprintf(`wrote %s
It is a small scenario that is proven as it stands. Edit it towards your report, and then:
  make e2e-scenario NAME=%s FULL=1 DIAGNOSIS=1
  make e2e-diagnose UPDATE=1
  make catalog`, filepath.Join(dir, scenarioFile), name), nil
}

func (f fields) createYAML(dir string) error {
	if f.Project != "" && scenario.CheckName(f.Project) != nil {
		return fmt.Errorf("--project %q is not lower-case words joined by hyphens", f.Project)
	}
	return f.create(dir, scenarioFile, "logs/failure.log")
}

// writeSchema replaces an earlier release's schema, and leaves any other file of that name alone.
func writeSchema(catalog string, schema []byte) error {
	path := filepath.Join(catalog, schemaFile)
	if earlier, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && !bytes.Contains(earlier, []byte(`"$id": "`+format.SchemaID)) {
		return err
	}
	return output.WriteFile(path, schema)
}
