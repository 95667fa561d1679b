package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

const stampLayout = "20060102T150405.000000000Z"

func stamp(t time.Time) string { return t.UTC().Format(stampLayout) }

// history is a site's folder of earlier runs.
type history struct {
	dir   string
	filed map[runID]bool
	// names holds the files that runs have or will get, and taken the names among them.
	names map[runID]string
	taken map[string]bool
}

type runID struct{ started, fingerprint string }

func idOf(run result.Run) runID { return runID{stamp(run.Started), fingerprint(run)} }

func newHistory(site string) *history {
	return &history{dir: filepath.Join(site, output.History), filed: map[runID]bool{}, names: map[runID]string{}, taken: map[string]bool{}}
}

// name gives a run its file: the one that it has in the folder, or else a name that no file has.
func (h *history) name(found foundRun) {
	if found.stored != "" && filepath.Dir(found.stored) == h.dir {
		h.filed[found.id], h.names[found.id] = true, filepath.Base(found.stored)
	}
	if h.names[found.id] != "" {
		return
	}
	stem := found.id.started
	if found.stored != "" {
		stem = strings.TrimSuffix(filepath.Base(found.stored), ".json")
	}
	name := stem + ".json"
	for n := 2; h.taken[name] || exists(filepath.Join(h.dir, name)); n++ {
		name = fmt.Sprintf("%s.%d.json", stem, n)
	}
	h.names[found.id], h.taken[name] = name, true
}

// file adds a run that has a name, and never replaces a file.
func (h *history) file(found foundRun) error {
	if h.filed[found.id] {
		return nil
	}
	if h.names[found.id] == "" {
		return fmt.Errorf("the run of %s changed while it was read; wait for it to end", date(found.Started))
	}
	h.filed[found.id] = true
	return output.WriteFile(filepath.Join(h.dir, h.names[found.id]), found.data)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
