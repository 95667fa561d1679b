package try

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/internal/catalog"
)

// save writes a new folder that only its owner can read, since values and scripts may be secret. It returns the
// folder's path as a catalog.
func (f folder) save(dir string) (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(f.file), encoder.Close()); err != nil {
		return "", fmt.Errorf("writing the scenario: %w", err)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o755), os.Mkdir(dir, 0o700)); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists; name a new folder", dir)
	} else if err != nil {
		return "", fmt.Errorf("creating the scenario's folder: %w", err)
	}
	err := os.WriteFile(filepath.Join(dir, "scenario.yaml"), text.Bytes(), 0o600)
	for name, script := range f.scripts {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), script.Data, 0o600))
	}
	// A file cannot hold every value that --set takes, such as one with a tag.
	entries, readErr := catalog.ReadDir(dir)
	if err := errors.Join(err, readErr); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return entries[0].Catalog, nil
}
