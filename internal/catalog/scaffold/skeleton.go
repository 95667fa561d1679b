// Package scaffold writes the start of a new scenario.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

const modulePath = "github.com/kuberepro/kuberepro"

//go:embed *.tmpl
var sources embed.FS

var (
	templates    = template.Must(template.ParseFS(sources, "*.tmpl"))
	validProject = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	// Package names that Go or the catalog's file already uses.
	reservedProjects = []string{"main", "init", "internal", "vendor", "testdata", "scenario", "scenarios"}
)

type fields struct {
	Name, Project, Package, Identifier string
	Doc                                bool // the package is new
}

// Write writes a skeleton for the working folder dir, overwrites nothing, and says what to do next.
func Write(dir, name, project string, taken []string) (string, error) {
	if err := scenario.CheckName(name); err != nil {
		return "", err
	}
	if slices.Contains(taken, name) {
		return "", fmt.Errorf("a scenario named %s exists; choose another name", name)
	}
	if !validProject.MatchString(project) || token.IsKeyword(project) || slices.Contains(reservedProjects, project) {
		return "", fmt.Errorf("--project %q cannot name a Go package here; use one lower-case word", project)
	}
	f := fields{Name: name, Project: project, Package: project}
	for word := range strings.SplitSeq(name, "-") {
		f.Identifier += strings.ToUpper(word[:1]) + word[1:]
	}
	if root, found := checkoutAbove(dir); found {
		return f.writeInCatalog(root)
	}
	return f.writeSuite(filepath.Join(dir, name))
}

func checkoutAbove(dir string) (root string, found bool) {
	root, err := filepath.Abs(dir)
	for ; err == nil && root != filepath.Dir(root); root = filepath.Dir(root) {
		if mod, err := os.ReadFile(filepath.Join(root, "go.mod")); err == nil {
			return root, modfile.ModulePath(mod) == modulePath
		}
	}
	return "", false
}

func (f fields) writeInCatalog(root string) (string, error) {
	catalogPath := filepath.Join(root, "scenarios", "catalog.go")
	catalog, err := addToCatalog(catalogPath, f.Package, f.Identifier)
	if err != nil {
		return "", err
	}
	packageDir := filepath.Join(root, "scenarios", f.Package)
	_, statErr := os.Stat(packageDir)
	f.Doc = statErr != nil
	// Hyphens stay: with underscores, a name that ends in "test" or "arm" would be left out of the build.
	path := filepath.Join(packageDir, f.Name+".go")
	if err := f.create(path, "scenario.go.tmpl"); err != nil {
		return "", err
	}
	if err := os.WriteFile(catalogPath, catalog, 0o644); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return fmt.Sprintf("wrote %s and added it to the catalog\nFill in each TODO, then: make e2e-scenario NAME=%s", path, f.Name), nil
}

func (f fields) writeSuite(dir string) (string, error) {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return "", fmt.Errorf("creating the scenario's folder: %w", err)
	}
	f.Doc = true
	if err := errors.Join(
		f.create(filepath.Join(dir, "scenario.go"), "scenario.go.tmpl"),
		f.create(filepath.Join(dir, "suite_test.go"), "suite_test.go.tmpl"),
	); err != nil {
		return "", err
	}
	return fmt.Sprintf(`wrote %[1]s/scenario.go and %[1]s/suite_test.go
Fill in each TODO. Then, inside a Go module (go mod init NAME makes one):
  go mod edit -replace %[2]s=PATH-OF-YOUR-CLONE && go mod tidy
  go test -v -timeout 0 ./%[1]s`, dir, modulePath), nil
}

func (f fields) create(path, templateName string) error {
	var content bytes.Buffer
	if err := errors.Join(templates.ExecuteTemplate(&content, templateName, f), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(file)
	return errors.Join(err, file.Close())
}
