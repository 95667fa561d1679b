// Package report writes the files that a run leaves.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/machine/workspace"
)

// FormatVersion is the version of results.json that this release writes.
const FormatVersion = 1

const resultsFile = "results.json"

// evidenceMark is the file that makes a folder ours to empty.
const evidenceMark = ".kuberepro"

// Write writes a run's results.json, junit.xml and pages into dir.
func Write(dir string, run result.Run) error {
	if err := writeData(dir, run); err != nil {
		return err
	}
	rows := board{}
	rows.add(run, evidenceOf(part{run, dir}))
	return writePages(dir, rows.rows())
}

func writeData(dir string, run result.Run) error {
	results, jsonErr := json.MarshalIndent(run, "", "  ")
	junit, xmlErr := JUnit(run)
	if err := errors.Join(jsonErr, xmlErr); err != nil {
		return err
	}
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		err = errors.Join(
			workspace.WriteFile(filepath.Join(dir, resultsFile), append(results, '\n')),
			workspace.WriteFile(filepath.Join(dir, "junit.xml"), junit),
		)
	}
	if err != nil {
		return fmt.Errorf("writing the results (give --out a writable folder): %w", err)
	}
	return nil
}

// ResetEvidence empties a scenario's folder of an earlier run's evidence. It refuses a folder of the user's
// that only happens to have the scenario's name.
func ResetEvidence(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("preparing the evidence folder (give --out a writable folder): %w", err)
	}
	mark := filepath.Join(dir, evidenceMark)
	if _, err := os.Stat(mark); err != nil && len(entries) > 0 {
		return fmt.Errorf("%s holds files that kuberepro did not write; move it, or give --out another folder", dir)
	}
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755), os.WriteFile(mark, nil, 0o644)); err != nil {
		return fmt.Errorf("preparing the evidence folder (give --out a writable folder): %w", err)
	}
	return nil
}
