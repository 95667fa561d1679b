// Package report writes the files that a run leaves.
package report

import (
	"encoding/json"
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// FormatVersion is the version of results.json that this release writes.
const FormatVersion = 1

// Write writes a run's results.json, junit.xml and pages into dir, which the caller has locked. If one of them
// would replace a file of the user's, it writes none.
func Write(dir string, run result.Run) error {
	run = runWithoutSecrets(run)
	all := board{}
	all.add(foundRun{Run: run, id: idOf(run)})
	rows := all.rows(run.Started)
	for _, r := range rows {
		r.Logs = evidenceLogs(dir, r.Result)
	}
	files, err := runFiles(run, rows)
	if err == nil {
		files[output.JUnit], err = JUnit(run)
	}
	if err != nil {
		return err
	}
	update, err := output.Prepare(dir, files)
	if err != nil {
		return err
	}
	return update.Write()
}

// runFiles renders what a run and a site have in common: results.json and the pages.
func runFiles(run result.Run, rows []*row) (output.Files, error) {
	results, jsonErr := json.MarshalIndent(run, "", "  ")
	rendered, pagesErr := pages(rows)
	rendered[output.Results] = append(results, '\n')
	return rendered, errors.Join(jsonErr, pagesErr)
}
