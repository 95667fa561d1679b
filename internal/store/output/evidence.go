package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Evidence is a scenario's folder in an --out folder.
type Evidence string

// Check refuses a folder in which a run could replace something of the user's.
func (e Evidence) Check() error {
	_, _, err := e.list()
	return err
}

// Reset deletes an earlier run's evidence, and leaves all else. Call Seal when the beds have written theirs.
func (e Evidence) Reset() error {
	files, folders, err := e.list()
	if err != nil {
		return err
	}
	for _, file := range files {
		err = errors.Join(err, os.Remove(e.path(file)))
	}
	for _, folder := range slices.Backward(folders) {
		_ = os.Remove(e.path(folder)) // fails where the user keeps something
	}
	if err = errors.Join(err, os.MkdirAll(string(e), 0o755)); err == nil {
		err = e.write(record{Open: true})
	}
	if err != nil {
		return fmt.Errorf("preparing the evidence folder (give --out a writable folder): %w", err)
	}
	return nil
}

// Seal records the evidence, so that a file which the user adds or edits later is known to be theirs.
func (e Evidence) Seal() error {
	files, _, err := e.list()
	sealed := record{Files: map[string]string{}}
	for i := 0; err == nil && i < len(files); i++ {
		sealed.Files[files[i]], err = checksum(os.DirFS(string(e)), files[i])
	}
	if err == nil {
		err = e.write(sealed)
	}
	if err != nil {
		return fmt.Errorf("recording the evidence in %s: %w", e, err)
	}
	return nil
}

// list returns the files and folders that beds wrote.
func (e Evidence) list() (files, folders []string, err error) {
	entries, err := os.ReadDir(string(e))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("preparing the evidence folder (give --out a writable folder): %w", err)
	}
	if len(entries) == 0 {
		return nil, nil, nil
	}
	tree := os.DirFS(string(e))
	r, found := readRecord(tree, ".")
	if !found {
		return nil, nil, fmt.Errorf("%s holds files that kuberepro did not write; move it, or give --out another folder", e)
	}
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case evidenceFolder.MatchString(name) && entry.IsDir():
			folders = append(folders, name)
		case r.covers(tree, ".", name):
			files = append(files, name)
		case evidenceFolder.MatchString(name) || evidenceFile.MatchString(name):
			return NotOurs(e.path(name))
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return files, folders, err
}

func (e Evidence) path(inside string) string { return filepath.Join(string(e), inside) }

func (e Evidence) write(r record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return WriteFile(e.path(recordFile), data)
}
