package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// Engine is what a sweep needs of Docker.
type Engine interface {
	Objects(ctx context.Context, label, value string) ([]docker.Object, error)
	RemoveBed(ctx context.Context, bed string) error
}

// Sweep removes the beds and files of this user's runs that have ended, and returns the beds' names.
func (h Home) Sweep(ctx context.Context, engine Engine) ([]string, error) {
	objects, err := engine.Objects(ctx, docker.OwnerLabel, owner())
	if err != nil {
		return nil, err
	}
	var removed []string
	for _, object := range objects {
		bed := object.Labels[docker.BedLabel]
		if slices.Contains(removed, bed) || !abandoned(object) {
			continue
		}
		if err := engine.RemoveBed(ctx, bed); err != nil {
			return removed, err
		}
		removed = append(removed, bed)
	}
	_, err = h.SweepFiles(ctx)
	return removed, err
}

func abandoned(object docker.Object) bool {
	home := Home(object.Labels[docker.HomeLabel])
	// A run records its kept bed before it ends, so the records are read second.
	bed := object.Labels[docker.BedLabel]
	return !home.lives(object.Labels[docker.RunLabel]) && !home.keeps(bed) && !home.holdsWarm(bed)
}

// SweepFiles removes the folders that ended runs have left in the home, and returns their paths.
func (h Home) SweepFiles(ctx context.Context) ([]string, error) {
	scratch, scratchErr := h.sweepScratch(ctx)
	copies, copiesErr := source.RemoveUnfinished(h.Revisions())
	clones, clonesErr := h.sweepClones()
	return slices.Concat(scratch, copies, clones), errors.Join(scratchErr, copiesErr, clonesErr)
}

func (h Home) sweepScratch(ctx context.Context) (removed []string, err error) {
	unlock, err := h.Lock(ctx, runsFolder, func() {})
	if err != nil {
		return nil, err
	}
	defer unlock()
	runs, err := os.ReadDir(h.Path(runsFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, run := range runs {
		if dir := h.Path(runsFolder, run.Name()); !h.lives(run.Name()) {
			removed, err = append(removed, dir), errors.Join(err, os.RemoveAll(dir))
		}
	}
	return removed, err
}

// sweepClones leaves a killed bisection its answers, from which it resumes. A live one holds the lock of its folder's name.
func (h Home) sweepClones() (removed []string, err error) {
	clones, _ := fs.Glob(os.DirFS(h.Path(bisectionsFolder)), "*/clone") // the pattern is sound
	for _, clone := range clones {
		lock, dir := flock.New(h.Path(locksFolder, filepath.Dir(clone))), h.Path(bisectionsFolder, clone)
		free, lockErr := lock.TryLock()
		if err = errors.Join(err, lockErr); free {
			removed, err = append(removed, dir), errors.Join(err, os.RemoveAll(dir), lock.Unlock())
		}
	}
	return removed, err
}
