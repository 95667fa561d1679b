// Package report writes the files that a run leaves.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// FormatVersion is the version of results.json that this release writes.
const FormatVersion = 1

// Write writes a run's results.json, junit.xml and pages into dir, which the caller has locked. If one of them
// would replace a file of the user's, it writes none.
func Write(dir string, run result.Run) error {
	all := board{}
	all.add(run, dating{Started: run.Started}, evidenceOf(part{run, dir}))
	written, err := runFiles(run, all.rows(run.Started))
	if err == nil {
		written[output.JUnit], err = JUnit(run)
	}
	if err == nil {
		err = written.check(dir)
	}
	if err != nil {
		return err
	}
	return written.write(dir)
}

// files holds content by name.
type files map[string][]byte

// runFiles renders what a run and a site have in common: results.json and the pages.
func runFiles(run result.Run, rows []*row) (files, error) {
	results, jsonErr := json.MarshalIndent(runWithoutSecrets(run), "", "  ")
	rendered, pagesErr := pages(rows)
	rendered[output.Results] = append(results, '\n')
	return rendered, errors.Join(jsonErr, pagesErr)
}

func (f files) check(dir string) error {
	return output.CheckReplaceable(dir, slices.Sorted(maps.Keys(f))...)
}

func (f files) write(dir string) error {
	err := os.MkdirAll(dir, 0o755)
	for name, content := range f {
		err = errors.Join(err, output.WriteFile(filepath.Join(dir, name), content))
	}
	if err != nil {
		return fmt.Errorf("writing the results (give --out a writable folder): %w", err)
	}
	return nil
}
