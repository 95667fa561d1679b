// Package output guards an --out folder, which kuberepro shares with its user: it tells our files from theirs,
// and keeps a second run out.
package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"time"
)

// The files at the top of the folder, beside a page for each scenario.
const (
	Results = "results.json"
	JUnit   = "junit.xml"
	Index   = "index.html"
	Summary = "summary.md"
	History = "history"
	// Pages matches the scenarios' pages.
	Pages = "scenario.*.html"
)

// ResultsLimit is the largest results.json that is read. A run of 30 scenarios with --full writes about 200 KiB.
const ResultsLimit = 64 << 20

// Files are known by their content, which stays with them through copies, archives and git. Every release must
// write what these match, and these must go on matching what earlier releases wrote.
var (
	ourJUnit   = regexp.MustCompile(`^<\?xml [^>]*>\s*<testsuites>\s*<testsuite name="kuberepro" tests=`)
	ourPage    = regexp.MustCompile(`^<!doctype html>(?s:.*)content="default-src 'none'(?s:.*)</style>\s*<small>(?:kuberepro · |<a href="index.html">kuberepro</a> / )`)
	ourSummary = regexp.MustCompile(`^## kuberepro: .*\n(?:(?:### |    |Nothing has changed|\r).*\n|\n)*\| Scenario \| Verdict \| Time \| Why \|\s+(?:\|.*\s*)*$`)
)

// pageStart is as much of a page or of junit.xml as shows whose it is.
const pageStart = 16 << 10

// Wrote reports whether kuberepro wrote a file, at any depth in tree.
func Wrote(tree fs.FS, name string) bool {
	base := path.Base(name)
	isPage, _ := path.Match(Pages, base)
	switch {
	case base == Results, path.Base(path.Dir(name)) == History && path.Ext(base) == ".json":
		return isResults(readStart(tree, name, ResultsLimit))
	case base == JUnit:
		return ourJUnit.Match(readStart(tree, name, pageStart))
	case base == Index, isPage:
		return ourPage.Match(readStart(tree, name, pageStart))
	case base == Summary:
		return ourSummary.Match(readStart(tree, name, ResultsLimit))
	}
	return temporary.MatchString(base) || wroteEvidence(tree, name)
}

// CheckReplaceable refuses the names in dir that hold something of the user's.
func CheckReplaceable(dir string, names ...string) error {
	var refusals []error
	for _, name := range names {
		file := filepath.Join(dir, name)
		if _, err := os.Lstat(file); err == nil && !Wrote(os.DirFS(dir), name) {
			refusals = append(refusals, notOurs(file))
		}
	}
	return errors.Join(refusals...)
}

func notOurs(file string) error {
	return fmt.Errorf("%s is not a file that kuberepro wrote, and would be replaced; move it, or give --out another folder", file)
}

func isResults(data []byte) bool {
	var run struct {
		Version   int
		Started   time.Time
		Scenarios []struct{ Verdict string }
	}
	return json.Unmarshal(data, &run) == nil && run.Version > 0 && !run.Started.IsZero() && len(run.Scenarios) > 0 && run.Scenarios[0].Verdict != ""
}

// readStart returns nothing for what cannot be read.
func readStart(tree fs.FS, name string, limit int64) []byte {
	file, err := openRegular(tree, name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, limit))
	return data
}

// openRegular refuses links and pipes, which we never write.
func openRegular(tree fs.FS, name string) (fs.File, error) {
	info, err := fs.Lstat(tree, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return tree.Open(name)
}
