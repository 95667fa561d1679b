// Package scaffold writes the start of a new scenario. It overwrites nothing of the user's, and says what to do next.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"text/template"
)

//go:embed templates
var sources embed.FS

var templates = template.Must(template.ParseFS(sources, "templates/*"))

type fields struct{ Name, Project, Identifier, Schema string }

// create makes a new folder with these files, each from the template of its base name.
func (f fields) create(dir string, files ...string) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o755), os.Mkdir(dir, 0o755)); err != nil {
		return fmt.Errorf("creating the scenario's folder: %w", err)
	}
	for _, file := range files {
		var content bytes.Buffer
		path := filepath.Join(dir, file)
		if err := errors.Join(
			templates.ExecuteTemplate(&content, filepath.Base(file)+".tmpl", f),
			os.MkdirAll(filepath.Dir(path), 0o755),
			os.WriteFile(path, content.Bytes(), 0o644),
		); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
	}
	return nil
}
