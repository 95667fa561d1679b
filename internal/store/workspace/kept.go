package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

const (
	keptFolder = "kept"
	recordFile = "bed.json"
)

// Kept records a bed that outlives its run. A scenario has at most one.
type Kept struct {
	Scenario string     `json:"scenario"`
	Bed      string     `json:"bed"`
	Sources  source.Set `json:"sources,omitempty"`
	// Kind and Nodes are enough to reach the bed of a scenario that only some Go suite knows.
	Kind  bed.Kind `json:"kind"`
	Nodes int      `json:"nodes"`
	// Catalog is the user's folder that has the scenario.
	Catalog string `json:"catalog,omitempty"`
	// Before holds what the scenario's keeps saw on the broken bed.
	Before map[string]string `json:"before,omitempty"`
}

// KeptDir is the folder for the files of a scenario's kept bed.
func (h Home) KeptDir(scenario string) string { return h.Path(keptFolder, scenario) }

// Keep records a kept bed, in place of the scenario's earlier one, which the next sweep removes.
func (h Home) Keep(kept Kept) error {
	data, err := json.Marshal(kept)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(h.KeptDir(kept.Scenario), 0o700); err != nil {
		return err
	}
	return WriteFile(filepath.Join(h.KeptDir(kept.Scenario), recordFile), data)
}

// Forget gives a scenario's kept bed up to the next sweep.
func (h Home) Forget(scenario string) error { return os.RemoveAll(h.KeptDir(scenario)) }

// KeptNames lists the scenarios that have a kept bed.
func (h Home) KeptNames() ([]string, error) {
	records, err := fs.Glob(os.DirFS(h.Path(keptFolder)), "*/"+recordFile)
	for i, record := range records {
		records[i] = filepath.Dir(record)
	}
	return records, err
}

// ErrNotKept means that a scenario has no kept bed.
var ErrNotKept = errors.New("has no kept bed")

// Kept returns the record of a scenario's kept bed.
func (h Home) Kept(scenario string) (Kept, error) {
	var kept Kept
	path := filepath.Join(h.KeptDir(scenario), recordFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return kept, fmt.Errorf("%[1]s %[2]w; start one with `kuberepro break %[1]s`", scenario, ErrNotKept)
	}
	if err == nil {
		err = json.Unmarshal(data, &kept)
	}
	if err != nil {
		return kept, fmt.Errorf("reading %s (`kuberepro clean %s` gives that bed up): %w", path, scenario, err)
	}
	return kept, nil
}

// PruneRevisions removes the copies of commits that no kept bed was made from, and returns their folders.
func (h Home) PruneRevisions() (removed []string, err error) {
	names, err := h.KeptNames()
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for _, name := range names {
		kept, err := h.Kept(name)
		if err != nil {
			return nil, err
		}
		for _, source := range kept.Sources {
			used[source.Dir] = true
		}
	}
	entries, _ := os.ReadDir(h.Revisions()) // absent if no revision was ever named
	for _, entry := range entries {
		if dir := filepath.Join(h.Revisions(), entry.Name()); !used[dir] {
			removed, err = append(removed, dir), errors.Join(err, os.RemoveAll(dir))
		}
	}
	return removed, err
}

// keeps reports whether a bed is kept. In doubt it is, so that it is not removed.
func (h Home) keeps(name string) bool {
	names, err := h.KeptNames()
	return err != nil || slices.ContainsFunc(names, func(scenario string) bool {
		kept, err := h.Kept(scenario)
		return err != nil || kept.Bed == name
	})
}
