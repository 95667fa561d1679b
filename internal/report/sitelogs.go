package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/kuberepro/kuberepro/internal/store/output"
)

// logsName is where a site stores the logs of a scenario of the run in this file of its history.
func logsName(runFile, scenario string) string {
	return path.Join(output.Logs, strings.TrimSuffix(filepath.Base(runFile), "json")+scenario+".json")
}

// findLogs gives a row the logs of the first place that has any. A run's own folder is gone by the next report, so
// a site stores the logs of its rows, and reads them back.
func (r *row) findLogs(places []place) (err error) {
	for _, p := range places {
		if p.stored == "" {
			r.Logs = evidenceLogs(p.evidence[r.Name], r.Result)
		} else {
			r.Logs, err = storedLogs(p.stored, r)
		}
		if err != nil || len(r.Logs) > 0 {
			break
		}
	}
	return err
}

func storedLogs(runFile string, r *row) (logs []logFile, err error) {
	site, err := os.OpenRoot(filepath.Dir(filepath.Dir(runFile)))
	if err != nil {
		return nil, fmt.Errorf("reading the earlier site: %w", err)
	}
	defer func() { _ = site.Close() }()
	name := logsName(runFile, r.Name)
	data, err := site.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return logsOnEarlyPage(site.FS(), r), nil
	} else if err == nil {
		err = json.Unmarshal(data, &logs)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s (restore it, or delete it to go on without those logs): %w", filepath.Join(site.Name(), name), err)
	}
	return logs, nil
}
