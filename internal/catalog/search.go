package catalog

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/catalog/format"
)

// The limits on the search of a catalog, which make a wrong folder a quick error. Further down there is room for
// what lies beside scenarios, such as a checkout or a Python environment.
const (
	topLevels       = 4
	mostEntries     = 20_000
	mostDeepEntries = 500_000
)

// search finds the folders of a catalog's scenarios, at any depth.
type search struct {
	folder
	dirs      []string
	top, deep int
}

func findScenarios(catalog folder) ([]string, error) {
	s := search{folder: catalog}
	err := s.visit(".", nil, false)
	return s.dirs, err
}

// visit follows links, by which a catalog may gather scenarios from elsewhere, but not back to a folder above.
func (s *search) visit(dir string, above []fs.FileInfo, inScenario bool) error {
	info, err := fs.Stat(s.files, dir)
	switch {
	case err != nil:
		return fmt.Errorf("%s leads nowhere, so a scenario may be missing; mend or remove the link: %w", s.show(dir), err)
	case !info.IsDir() || slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
		return nil
	}
	entries, err := fs.ReadDir(s.files, dir)
	if err != nil {
		return fmt.Errorf("reading the catalog at %s: %w", s.show(dir), err)
	}
	if len(above) <= topLevels && !inScenario {
		s.top += len(entries)
	} else {
		s.deep += len(entries)
	}
	if s.top > mostEntries || s.deep > mostDeepEntries {
		return fmt.Errorf("%s holds more than %d files and folders; give the folder that has only the scenarios", s.shown, mostEntries)
	}
	// Inside a scenario's folder, a file of this name may be some other program's.
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == fileName }) && (!inScenario || s.isScenario(path.Join(dir, fileName))) {
		s.dirs, inScenario = append(s.dirs, dir), true
	}
	for _, entry := range entries {
		name, isLink := path.Join(dir, entry.Name()), entry.Type() == fs.ModeSymlink
		switch {
		case !inScenario && slices.Contains([]string{fileName, "scenario.yml", fileName + ".txt"}, strings.ToLower(entry.Name())):
			return format.Line(s.show(name), 1).Problem("this file is not read; name it " + fileName)
		case !isClutter(entry.Name()) && (entry.IsDir() || isLink && !inScenario): // readFolder judges a scenario's own links
			if err := s.visit(name, append(above, info), inScenario); err != nil {
				return err
			}
		}
	}
	return nil
}

var versionLine = regexp.MustCompile(`(?m)^[\s{"']*apiVersion\W+kuberepro\.io/`)

// isScenario goes by what a file says of itself.
func (f folder) isScenario(name string) bool {
	if info, err := fs.Stat(f.files, name); err != nil || !info.Mode().IsRegular() || info.Size() > mostFolderBytes {
		return false
	}
	content, err := fs.ReadFile(f.files, name)
	return err == nil && versionLine.Match(normalised(content))
}

// Unread reports each YAML file under dir that is a scenario and none of the entries: it has another name, or lies in
// a hidden folder.
func Unread(dir string, entries []Entry) (problems []error) {
	var read []string
	for _, entry := range entries {
		own, _ := realPath(entry.Dir) // it was just read
		read = append(read, own)
	}
	catalog := folder{os.DirFS(dir), dir}
	// A hidden folder that cannot be entered is some tool's, and ReadDir has reported any other.
	_ = fs.WalkDir(catalog.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if extension := strings.ToLower(path.Ext(name)); extension != ".yaml" && extension != ".yml" || !catalog.isScenario(name) {
			return nil
		}
		if own, _ := realPath(catalog.show(path.Dir(name))); entry.Name() != fileName || !slices.Contains(read, own) {
			problems = append(problems, format.Line(catalog.show(name), 1).Problem(
				"this scenario is not read; make it the "+fileName+" of a folder of its own, outside _artifacts and hidden folders, or move it out of the catalog"))
		}
		return nil
	})
	return problems
}
