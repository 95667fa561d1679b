// Package runstate holds what the jobs of one run share, be they goroutines or Ginkgo's processes: their verdicts,
// the machine's cores, and the request to stop. All its locks are on files, so a process that dies gives them up.
package runstate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

const (
	progressFile = "progress.json"
	progressLock = "progress.lock"
	ownerLock    = "owner.lock"
	jobsLock     = "jobs.lock"
)

// Progress is how far a run has come.
type Progress struct {
	// Plan identifies what the run is to prove.
	Plan    string
	Results result.Run
	// Unfinished holds the attempts so far, by their number, of each scenario that has no verdict yet.
	Unfinished map[string]map[int]result.Result
	// Begun names the scenarios whose evidence folders the run has reset.
	Begun []string
}

// Folder is the path by which a run's processes find its state.
type Folder string

// Owner is the process that began the run, and ends it.
type Owner struct {
	Folder
	scratch     *workspace.Run
	alive, jobs *flock.Flock
}

// Create stores a new run's state. If its owner is killed, the next sweep removes it.
func Create(ctx context.Context, progress Progress) (*Owner, error) {
	home, err := workspace.UserHome()
	if err != nil {
		return nil, err
	}
	scratch, err := home.Begin(ctx)
	if err != nil {
		return nil, err
	}
	f := Folder(scratch.Dir)
	o := &Owner{Folder: f, scratch: scratch, alive: f.lock(ownerLock), jobs: f.lock(jobsLock)}
	if err := errors.Join(os.Chmod(scratch.Dir, 0o700), o.alive.Lock(), f.write(progress)); err != nil {
		return nil, errors.Join(fmt.Errorf("storing the run's state (set KUBEREPRO_HOME to a writable folder): %w", err), o.Remove())
	}
	return o, nil
}

// AwaitJobs waits for the jobs that are under way, and lets no other begin.
func (o *Owner) AwaitJobs() error { return o.jobs.Lock() }

// Remove deletes the state.
func (o *Owner) Remove() error {
	return errors.Join(os.RemoveAll(o.scratch.Dir), o.jobs.Unlock(), o.alive.Unlock(), o.scratch.End())
}

// BeginJob keeps the owner from ending the run until end is called.
func (f Folder) BeginJob() (end func(), err error) {
	jobs := f.lock(jobsLock)
	if held, err := jobs.TryRLock(); !held {
		return nil, errors.Join(errors.New("the run has ended"), err)
	}
	return func() { _ = jobs.Unlock() }, nil
}

// Read returns the progress.
func (f Folder) Read() (progress Progress, err error) {
	data, err := os.ReadFile(f.Path(progressFile))
	if err == nil {
		err = json.Unmarshal(data, &progress)
	}
	if err != nil {
		return progress, fmt.Errorf("reading the run's state: %w", err)
	}
	return progress, nil
}

// Update lets one job at a time change the progress. What change did is stored even if it returns an error.
func (f Folder) Update(change func(*Progress) error) error {
	lock := f.lock(progressLock)
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking the run's state: %w", err)
	}
	defer func() { _ = lock.Unlock() }()
	progress, err := f.Read()
	if err != nil {
		return err
	}
	err = change(&progress)
	return errors.Join(err, f.write(progress))
}

func (f Folder) write(progress Progress) error {
	data, err := json.Marshal(progress)
	if err != nil {
		return err
	}
	return workspace.WriteFile(f.Path(progressFile), data)
}

// Path names a file that is removed with the state.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

func (f Folder) lock(name string) *flock.Flock { return flock.New(f.Path(name)) }
