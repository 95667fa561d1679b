package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files holds content by name, from the top of a folder.
type Files map[string][]byte

// Update is a change to a locked folder that replaces nothing of the user's.
type Update struct {
	dir   string
	files Files
	// ours holds the checksum of each file of ours that the folder has.
	ours map[string]string
}

// Prepare writes nothing. It fails if one of the files would replace something of the user's.
func Prepare(dir string, files Files) (Update, error) {
	u, tree := Update{dir: dir, files: files, ours: map[string]string{}}, os.DirFS(dir)
	pages, pagesErr := fs.Glob(tree, Pages)
	logs, logsErr := fs.Glob(tree, Logs+"/*")
	for _, name := range slices.Concat([]string{Results, JUnit, Index, Summary}, pages, logs) {
		// A file that already holds what we would write loses nothing.
		data := readStart(tree, name)
		if sum := textChecksum(data); len(data) > 0 && sum == textChecksum(files[name]) || isListed(tree, ".", name) {
			u.ours[name] = sum
		}
	}
	refusals := []error{pagesErr, logsErr}
	for _, name := range append(slices.Sorted(maps.Keys(files)), List) {
		if _, err := fs.Lstat(tree, name); err == nil && u.ours[name] == "" && !Wrote(tree, name) {
			refusals = append(refusals, NotOurs(filepath.Join(dir, name)))
		}
	}
	return u, errors.Join(refusals...)
}

// Write lists the files and then writes them, so that it can be cut short anywhere and done again.
func (u Update) Write() error {
	l := list{Written: map[string][]string{}}
	for name, sum := range u.ours {
		l.Written[name] = []string{sum}
	}
	for name, content := range u.files {
		l.Written[name] = slices.Compact(append(l.Written[name], textChecksum(content)))
	}
	listed, err := json.MarshalIndent(l, "", "  ")
	if err == nil {
		err = u.put(List, append(listed, '\n'))
	}
	// In this order a log is stored before the page that had it is replaced.
	for _, name := range slices.Sorted(maps.Keys(u.files)) {
		if err == nil {
			err = u.put(name, u.files[name])
		}
	}
	if err != nil {
		return fmt.Errorf("writing the results (give --out a writable folder): %w", err)
	}
	return nil
}

// RemoveOthers removes the files of ours that the update does not hold.
func (u Update) RemoveOthers() (err error) {
	for name := range u.ours {
		if u.files[name] == nil {
			err = errors.Join(err, os.Remove(filepath.Join(u.dir, name)))
		}
	}
	return err
}

func (u Update) put(name string, content []byte) error {
	file := filepath.Join(u.dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return WriteFile(file, content)
}
