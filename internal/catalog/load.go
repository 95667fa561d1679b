// Package catalog reads folders of scenarios into the model that Go users write by hand.
package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/usage"
)

const fileName = "scenario.yaml"

// ErrEmpty means that a folder holds no scenario.
var ErrEmpty = errors.New("holds no " + fileName)

// BuiltInError is a mistake in a scenario that is compiled in, as a contributor's is. It is a panic's value, which the
// command and the suite report like a mistake in any other catalog.
type BuiltInError struct{ Err error }

func (e *BuiltInError) Error() string { return e.Err.Error() }

// BuiltIn calls all, and turns its panic with a *BuiltInError into a usage error.
func BuiltIn(all func() []scenario.Scenario) (scenarios []scenario.Scenario, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *BuiltInError:
			err = usage.Mistake(cause)
		default:
			panic(cause)
		}
	}()
	return all(), nil
}

// Entry is a scenario, and what it was made of.
type Entry struct {
	scenario.Scenario
	// Top is the start of its file.
	Top format.Place
	// Files are those of its folder, and Dir is that folder's path in messages.
	Files fs.FS
	Dir   string
	// Fixtures are the shared files and folders that its presets read, as paths from the repository's top.
	Fixtures []string
	// Texts are all of its own that could print something in a bed.
	Texts []Text
}

// Text is a script, a value or a file.
type Text struct {
	At      format.Place
	Content string
	// Bash says that it runs as a step, a check or a log.
	Bash bool
	// Printed says that readers are shown it, and OnConsole that it then runs on no node.
	Printed, OnConsole bool
}

// Scenarios returns the entries' scenarios.
func Scenarios(entries []Entry) []scenario.Scenario {
	var scenarios []scenario.Scenario
	for _, entry := range entries {
		scenarios = append(scenarios, entry.Scenario)
	}
	return scenarios
}

// ReadDir reads the scenarios in a user's folder, which may itself be a scenario's.
func ReadDir(dir string) ([]Entry, error) {
	absolute, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	entries, err := read(folder{os.DirFS(absolute), dir}, func(name string) (Entry, error) {
		// A root follows no link out of itself.
		root, err := os.OpenRoot(filepath.Join(absolute, name))
		if err != nil {
			return Entry{}, err
		}
		defer func() { _ = root.Close() }()
		return readScenario(folder{root.FS(), filepath.Join(dir, name)}, filepath.Base(filepath.Join(absolute, name)), projectOf(name))
	})
	for i := range entries {
		entries[i].Catalog = absolute
	}
	return entries, err
}

// ReadFS reads the scenarios that are built into the program. Messages give their folder as shown.
func ReadFS(files fs.FS, shown string) ([]Entry, error) {
	return read(folder{files, shown}, func(name string) (Entry, error) {
		own, err := fs.Sub(files, name)
		if err != nil {
			return Entry{}, err
		}
		return readScenario(folder{own, path.Join(shown, name)}, path.Base(name), projectOf(name))
	})
}

func projectOf(dir string) string { return strings.TrimPrefix(path.Base(path.Dir(dir)), ".") }

func realPath(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return "", fmt.Errorf("reading the catalog %s; give a folder of scenarios: %w", dir, err)
	}
	if info, err := os.Stat(absolute); err == nil && !info.IsDir() {
		return "", fmt.Errorf("the catalog %s is a file; give the folder that holds it", dir)
	}
	return absolute, nil
}

// read reports the mistakes of every scenario, and returns those that have none.
func read(catalog folder, readOne func(dir string) (Entry, error)) ([]Entry, error) {
	dirs, err := findScenarios(catalog)
	if err == nil && len(dirs) == 0 {
		err = fmt.Errorf("%s %w; `kuberepro new NAME --catalog %[1]s` writes one", catalog.shown, ErrEmpty)
	}
	problems := []error{err}
	var entries []Entry
	for _, dir := range dirs {
		entry, err := readOne(dir)
		if err == nil {
			err = entry.CheckNameIsFree(Scenarios(entries))
		}
		if problems = append(problems, err); err == nil {
			entries = append(entries, entry)
		}
	}
	return entries, errors.Join(problems...)
}

// CheckNameIsFree refuses an entry whose name one of the others has.
func (e Entry) CheckNameIsFree(others []scenario.Scenario) error {
	if slices.ContainsFunc(others, func(other scenario.Scenario) bool { return other.Name == e.Name }) {
		return e.Top.Problem(fmt.Sprintf("the name %s is taken by another scenario; rename this folder", e.Name))
	}
	return nil
}
