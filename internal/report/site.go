package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// clock is replaced in tests.
var clock = time.Now

// Overview is what a site shows.
type Overview struct {
	// Latest holds each row's latest result.
	Latest []result.Result
	// NothingProven says that the last night proved nothing, or that the runs which were given did not.
	NothingProven bool
}

// Site merges the runs, shards and earlier sites in dirs into a site in out. An earlier site in out keeps its
// history. If any input is bad, or a file of the user's is in the way, out stays as it was.
func Site(dirs []string, out string) (Overview, error) {
	if !exists(out) {
		// The lock creates the folder, which bad input must not leave behind.
		if err := visitRuns(dirs, func(foundRun) error { return nil }); err != nil {
			return Overview{}, err
		}
	}
	unlock, err := output.Lock(out)
	if err != nil {
		return Overview{}, err
	}
	defer unlock()
	if dirs, err = withEarlierSite(dirs, out); err != nil {
		return Overview{}, err
	}
	s := site{out: out, dirs: dirs, history: newHistory(out), board: board{}, places: map[runID][]place{}}
	if err := visitRuns(dirs, s.add); err != nil {
		return Overview{}, err
	}
	rows := s.board.rows(clock())
	for _, r := range rows {
		for i, m := range r.History {
			r.History[i].File = path.Join(output.History, s.history.names[m.run])
		}
		if err := r.findLogs(s.places[r.mark.run]); err != nil {
			return Overview{}, err
		}
	}
	return Overview{Latest: latest(rows), NothingProven: nothingProven(rows) || s.runGiven && !s.proofGiven}, s.write(rows)
}

// withEarlierSite puts out before dirs if it holds a site, and refuses it if it holds other results.
func withEarlierSite(dirs []string, out string) ([]string, error) {
	_, isSite := resultFiles(out)
	switch {
	case isSite:
		return append([]string{out}, dirs...), nil
	case output.Wrote(os.DirFS(out), output.Results):
		return nil, fmt.Errorf("%s holds a run's results, which the site would replace; give --out another folder", out)
	}
	if info, err := os.Stat(filepath.Join(out, output.History)); err == nil && !info.IsDir() {
		return nil, output.NotOurs(filepath.Join(out, output.History))
	}
	return dirs, nil
}

type site struct {
	out     string
	dirs    []string
	history *history
	board   board
	newest  foundRun
	places  map[runID][]place
	// These leave out the runs that come from an earlier site.
	runGiven, proofGiven bool
}

func (s *site) add(found foundRun) error {
	s.history.name(found)
	if len(s.places[found.id]) == 0 {
		s.board.add(found)
		if s.newest.Started.IsZero() || found.orderOf(true).After(s.newest.orderOf(true)) {
			s.newest = found
		}
	}
	s.places[found.id] = append(s.places[found.id], found.place)
	if found.stored == "" {
		s.runGiven, s.proofGiven = true, s.proofGiven || slices.ContainsFunc(found.Scenarios, proves)
	}
	return nil
}

func (s *site) write(rows []*row) error {
	files, err := s.files(rows)
	if err != nil {
		return err
	}
	update, err := output.Prepare(s.out, files)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.history.dir, 0o755); err != nil {
		return fmt.Errorf("writing the site (give --out a writable folder): %w", err)
	}
	if err := visitRuns(s.dirs, s.history.file); err != nil {
		return err
	}
	if err := update.Write(); err != nil {
		return err
	}
	// The page of a row that is gone would go on showing an old verdict.
	return update.RemoveOthers()
}

func (s *site) files(rows []*row) (output.Files, error) {
	files, err := runFiles(runWithoutSecrets(s.newest.Run), rows)
	files[output.Summary] = []byte(markdown(rows))
	if err == nil {
		files[output.JUnit], err = siteJUnit(rows)
	}
	for _, r := range rows {
		if err == nil && len(r.Logs) > 0 {
			files[logsName(s.history.names[r.mark.run], r.Name)], err = json.Marshal(r.Logs)
		}
	}
	return files, err
}
