// Package output guards an --out folder, which kuberepro shares with its user: it tells our files from theirs,
// and keeps a second run out.
package output

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// The files in the folder, beside each scenario's evidence.
const (
	Results = "results.json"
	JUnit   = "junit.xml"
	Index   = "index.html"
	Summary = "summary.md"
	History = "history"
	// Pages matches the scenarios' pages.
	Pages = "scenario.*.html"
	// Logs is the folder in which a site stores the logs of its pages.
	Logs = History + "/logs"
	// List names the files that kuberepro wrote. It is not hidden, since CI's archives leave hidden files out.
	List = "kuberepro-files.json"
)

// ResultsLimit is the largest results.json that is read. A run of 30 scenarios with --full writes about 200 KiB.
const ResultsLimit = 64 << 20

// list is the content of List.
type list struct {
	// Written holds the checksums of each file: of what it held before the last write, in case that was cut
	// short, and of what it should hold.
	Written map[string][]string `json:"written"`
}

func readList(tree fs.FS, dir string) (l list, found bool) {
	err := json.Unmarshal(readStart(tree, path.Join(dir, List)), &l)
	return l, err == nil && l.Written != nil
}

// textChecksum ignores line ends, which git may change in a checkout.
func textChecksum(data []byte) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(string(data), "\r\n", "\n")))
	return hex.EncodeToString(sum[:])
}

// Wrote reports whether kuberepro wrote a file, at any depth in tree.
func Wrote(tree fs.FS, name string) bool {
	dir, base := path.Dir(name), path.Base(name)
	switch {
	case base == List:
		_, found := readList(tree, dir)
		return found
	case base == Results, base == JUnit, base == Index, base == Summary, isPage(base):
		return isListed(tree, dir, base)
	case strings.HasSuffix("/"+dir, "/"+Logs):
		return isListed(tree, path.Dir(path.Dir(dir)), path.Join(Logs, base))
	case path.Base(dir) == History && path.Ext(base) == ".json": // these are never replaced, and need no list
		return isResults(readStart(tree, name))
	}
	return temporary.MatchString(base) || wroteEvidence(tree, name)
}

func isPage(name string) bool {
	matches, _ := path.Match(Pages, name) // the pattern is sound
	return matches
}

func isListed(tree fs.FS, dir, name string) bool {
	// The file is read first, since a run that is writing changes the list first.
	data := readStart(tree, path.Join(dir, name))
	if l, found := readList(tree, dir); found {
		return data != nil && slices.Contains(l.Written[name], textChecksum(data))
	}
	return predatesList(name, data)
}

// NotOurs is the refusal to replace a file of the user's.
func NotOurs(file string) error {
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
func readStart(tree fs.FS, name string) []byte {
	file, err := openRegular(tree, name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, ResultsLimit))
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
