package report

import (
	"errors"
	"fmt"
	"io/fs"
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
	s := site{out: out, dirs: dirs, history: newHistory(out, dirs, clock()), board: board{}}
	if err := visitRuns(dirs, s.add); err != nil {
		return Overview{}, err
	}
	rows := s.board.rows(s.history.now)
	for _, r := range rows {
		for i, m := range r.History {
			r.History[i].File = path.Join(output.History, s.history.nameOf(m.run, m.dating))
		}
	}
	return Overview{Latest: latest(rows), NothingProven: nothingProven(rows) || s.runGiven && !s.proofGiven}, s.write(rows)
}

// withEarlierSite adds out to dirs if it holds a site, and refuses it if it holds other results.
func withEarlierSite(dirs []string, out string) ([]string, error) {
	_, isSite := resultFiles(out)
	switch {
	case isSite:
		return append(slices.Clone(dirs), out), nil
	case output.Wrote(os.DirFS(out), output.Results):
		return nil, fmt.Errorf("%s holds a run's results, which the site would replace; give --out another folder", out)
	}
	if info, err := os.Stat(filepath.Join(out, output.History)); err == nil && !info.IsDir() {
		return nil, output.CheckReplaceable(out, output.History)
	}
	return dirs, nil
}

type site struct {
	out     string
	dirs    []string
	history *history
	board   board
	newest  result.Run
	// These leave out the runs that come from an earlier site.
	runGiven, proofGiven bool
}

func (s *site) add(found foundRun) error {
	when := s.history.date(found.Run)
	s.history.notice(found)
	s.board.add(found.Run, when, found.evidence)
	if s.newest.Started.IsZero() || when.compare(s.history.date(s.newest)) > 0 {
		s.newest = found.Run
	}
	if found.evidence != nil {
		s.runGiven, s.proofGiven = true, s.proofGiven || slices.ContainsFunc(found.Scenarios, proves)
	}
	return nil
}

func (s *site) write(rows []*row) error {
	written, err := runFiles(s.newest, rows)
	if err == nil {
		written[output.Summary] = []byte(markdown(rows))
		written[output.JUnit], err = siteJUnit(rows)
	}
	if err == nil {
		err = written.check(s.out)
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.history.dir, 0o755); err != nil {
		return fmt.Errorf("writing the site (give --out a writable folder): %w", err)
	}
	if err := visitRuns(s.dirs, s.history.file); err != nil {
		return err
	}
	if err := written.write(s.out); err != nil {
		return err
	}
	return s.removePagesBut(written)
}

// removePagesBut removes our pages of rows that are gone, which would go on showing an old verdict.
func (s *site) removePagesBut(current files) error {
	tree := os.DirFS(s.out)
	names, err := fs.Glob(tree, output.Pages)
	for _, name := range names {
		if current[name] == nil && output.Wrote(tree, name) {
			err = errors.Join(err, os.Remove(filepath.Join(s.out, name)))
		}
	}
	return err
}
