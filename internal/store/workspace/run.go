package workspace

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

const (
	runsFolder = "runs"
	aliveFile  = "alive"
)

// Run is one process's use of Docker. It holds a file lock, which the kernel drops however the process ends.
type Run struct {
	Home  Home
	ID    string
	Dir   string // scratch space, removed with the run
	alive *flock.Flock
	beds  atomic.Int32
}

// Begin starts a run.
func (h Home) Begin(ctx context.Context) (*Run, error) {
	// Without this lock a sweep could take the folder for a dead run's, just before its own lock is held.
	unlock, err := h.Lock(ctx, runsFolder, func() {})
	if err != nil {
		return nil, err
	}
	defer unlock()
	id := strings.ToLower(rand.Text()[:8])
	run := &Run{Home: h, ID: id, Dir: h.Path(runsFolder, id)}
	if err := os.MkdirAll(run.Dir, 0o755); err != nil {
		return nil, fmt.Errorf("creating a scratch folder: %w", err)
	}
	run.alive = flock.New(filepath.Join(run.Dir, aliveFile))
	if err := run.alive.Lock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", run.alive.Path(), err)
	}
	return run, nil
}

// End marks the run as over. A sweep then removes what is left of it.
func (r *Run) End() error { return r.alive.Unlock() }

// Alone keeps other runs from starting until release is called, and fails if one is under way.
func (r *Run) Alone(ctx context.Context) (release func(), err error) {
	if release, err = r.Home.Lock(ctx, runsFolder, func() {}); err != nil {
		return nil, err
	}
	runs, err := os.ReadDir(r.Home.Path(runsFolder))
	for _, run := range runs {
		if run.Name() != r.ID && r.Home.lives(run.Name()) {
			err = errors.New("another run is under way; try again when it has ended")
		}
	}
	if err != nil {
		release()
	}
	return release, err
}

// NewBed returns a name that no other bed has, and the labels for all that belongs to it.
func (r *Run) NewBed() (name string, labels map[string]string) {
	name = fmt.Sprintf("kuberepro-%s-%d", r.ID, r.beds.Add(1))
	return name, map[string]string{
		docker.RunLabel: r.ID, docker.BedLabel: name, docker.OwnerLabel: owner(), docker.HomeLabel: string(r.Home),
	}
}

// owner tells our runs from those of other users and machines on the same daemon, whose locks we cannot see.
func owner() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%d@%s", os.Getuid(), host)
}

// lives reports whether a run's process still exists. In doubt it does, so that nothing of it is removed.
func (h Home) lives(runID string) bool { return locked(h.Path(runsFolder, runID, aliveFile)) }

func locked(file string) bool {
	lock := flock.New(file, flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	_ = lock.Unlock()
	return !free
}
