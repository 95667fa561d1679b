package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

const stampLayout = "20060102T150405.000000000Z"

// A run that was dated in the future keeps in its file's name when it was reported, for when that date has passed.
var aheadFile = regexp.MustCompile(`^(\d{8}T[\d.]+Z)\.reported-(\d{8}T[\d.]+Z)\.`)

func stamp(t time.Time) string { return t.UTC().Format(stampLayout) }

// history is a site's folder of earlier runs.
type history struct {
	dir string
	now time.Time
	// reported holds, by their start, the runs that an earlier report found dated in the future.
	reported map[string]time.Time
	filed    map[runID]bool
	// names holds the files that runs have or will get, and taken the names among them.
	names map[runID]string
	taken map[string]bool
}

type runID struct{ started, fingerprint string }

func idOf(run result.Run) runID { return runID{stamp(run.Started), fingerprint(run)} }

func newHistory(site string, inputs []string, now time.Time) *history {
	h := &history{
		dir: filepath.Join(site, output.History), now: now,
		reported: map[string]time.Time{}, filed: map[runID]bool{}, names: map[runID]string{}, taken: map[string]bool{},
	}
	for _, dir := range inputs {
		paths, _ := resultFiles(dir)
		for _, path := range paths {
			if name := aheadFile.FindStringSubmatch(filepath.Base(path)); name != nil {
				h.reported[name[1]], _ = time.Parse(stampLayout, name[2]) // a bad date gives zero, as for any other run
			}
		}
	}
	return h
}

func (h *history) date(run result.Run) dating {
	when := dating{Started: run.Started, reported: h.reported[stamp(run.Started)]}
	if !when.ahead() && run.Started.After(h.now.Add(clockSkew)) {
		when.reported = h.now
	}
	return when
}

// notice remembers a run that is in the folder already.
func (h *history) notice(found foundRun) {
	if filepath.Dir(found.path) == h.dir {
		id := idOf(found.Run)
		h.filed[id], h.names[id] = true, filepath.Base(found.path)
	}
}

// nameOf returns the name of a run's file, which for a new run is one that no file has.
func (h *history) nameOf(id runID, when dating) string {
	if h.names[id] != "" {
		return h.names[id]
	}
	stem := id.started
	if when.ahead() {
		stem += ".reported-" + stamp(when.reported)
	}
	name := stem + ".json"
	for n := 2; h.taken[name] || exists(filepath.Join(h.dir, name)); n++ {
		name = fmt.Sprintf("%s.%d.json", stem, n)
	}
	h.names[id], h.taken[name] = name, true
	return name
}

// file adds a run, and never replaces a file.
func (h *history) file(found foundRun) error {
	id := idOf(found.Run)
	if h.filed[id] {
		return nil
	}
	h.filed[id] = true
	data, err := publishable(found)
	if err != nil {
		return err
	}
	return output.WriteFile(filepath.Join(h.dir, h.nameOf(id, h.date(found.Run))), data)
}

// publishable returns a run's own bytes, which keep a later release's fields, unless they hold a credential.
// What a site holds has been published already, and is not read again.
func publishable(found foundRun) ([]byte, error) {
	if found.evidence == nil {
		return found.data, nil
	}
	redacted := runWithoutSecrets(found.Run)
	if reflect.DeepEqual(redacted, found.Run) {
		return found.data, nil
	}
	return json.Marshal(redacted)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
