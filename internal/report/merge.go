package report

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// part is a results file, and the folder that its steps' evidence is in.
type part struct {
	result.Run
	dir string
}

// place is where a run was found: in a site, or in the folders that it wrote.
type place struct {
	// stored is its file in a site's history.
	stored string
	// evidence holds the folder that each scenario's evidence is in.
	evidence map[string]string
}

// foundRun is a whole run that can be published, with the bytes to store of it.
type foundRun struct {
	result.Run
	place
	id   runID
	data []byte
}

// visitRuns calls visit with each whole run in dirs, one at a time, so that years of them fit in memory.
func visitRuns(dirs []string, visit func(foundRun) error) error {
	// A run's own bytes keep a later release's fields, so they are stored unless they hold a credential.
	visitNew := func(run result.Run, data []byte, parts ...part) (err error) {
		redacted := runWithoutSecrets(run)
		if data == nil || !reflect.DeepEqual(redacted, run) {
			if data, err = json.Marshal(redacted); err != nil {
				return err
			}
		}
		return visit(foundRun{Run: redacted, place: place{evidence: evidenceOf(parts...)}, id: idOf(redacted), data: data})
	}
	shards := map[string][]part{}
	for _, dir := range dirs {
		paths, isSite := resultFiles(dir)
		for _, path := range paths {
			run, data, err := read(path)
			switch {
			case err != nil:
			case !isSite && inFuture(run.Started):
				err = fmt.Errorf("%s is dated %s, but it is %s here; set the wrong clock right, and then run it again or correct its \"started\"",
					path, date(run.Started), date(clock()))
			case run.Shard != nil:
				key := fmt.Sprint(run.Shard.Run, run.Shard.Count, run.Shard.Selected)
				shards[key] = append(shards[key], part{run, dir})
			case isSite:
				err = visit(foundRun{Run: run, place: place{stored: path}, id: idOf(run), data: data})
			default:
				err = visitNew(run, data, part{run, dir})
			}
			if err != nil {
				return err
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(shards)) {
		run, err := merge(shards[key])
		if err == nil {
			err = visitNew(run, nil, shards[key]...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inFuture allows for a sound clock that is a little ahead of ours.
func inFuture(t time.Time) bool { return t.After(clock().Add(time.Minute)) }

// resultFiles returns an earlier site's history, or else a run's one file.
func resultFiles(dir string) (paths []string, isSite bool) {
	entries, _ := os.ReadDir(filepath.Join(dir, output.History))
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".json") {
			paths = append(paths, filepath.Join(dir, output.History, entry.Name()))
		}
	}
	if len(paths) > 0 {
		return paths, true
	}
	return []string{filepath.Join(dir, output.Results)}, false
}

func evidenceOf(parts ...part) map[string]string {
	dirs := map[string]string{}
	for _, p := range parts {
		for _, r := range p.Scenarios {
			dirs[r.Name] = p.dir
		}
	}
	return dirs
}

// merge makes one run of its shards, which must all be there and hold each selected scenario once.
func merge(parts []part) (result.Run, error) {
	whole, shard := parts[0].Run, parts[0].Shard
	whole.Shard, whole.Scenarios = nil, nil
	dirs := map[int]string{}
	for _, p := range parts {
		if other, twice := dirs[p.Shard.Index]; twice {
			return whole, fmt.Errorf("%s and %s both hold shard %d/%d; give each once, and give different runs their own KUBEREPRO_RUN_ID",
				other, p.dir, p.Shard.Index, shard.Count)
		}
		dirs[p.Shard.Index] = p.dir
		whole.Scenarios = append(whole.Scenarios, p.Scenarios...)
		if p.Started.Before(whole.Started) {
			whole.Started = p.Started
		}
	}
	for index := 1; index <= shard.Count; index++ {
		if _, found := dirs[index]; !found {
			return whole, fmt.Errorf("shard %d/%d of the run in %s is missing; give its folder too, or run it again", index, shard.Count, parts[0].dir)
		}
	}
	slices.SortFunc(whole.Scenarios, func(a, b result.Result) int { return strings.Compare(a.Name, b.Name) })
	if !slices.EqualFunc(whole.Scenarios, slices.Sorted(slices.Values(shard.Selected)), func(r result.Result, name string) bool { return r.Name == name }) {
		return whole, fmt.Errorf("the shards of the run in %s do not hold each selected scenario once; run them all with one kuberepro", parts[0].dir)
	}
	return whole, nil
}
