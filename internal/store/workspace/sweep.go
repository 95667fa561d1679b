package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/kuberepro/kuberepro/internal/machine/docker"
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
	return removed, h.sweepFiles(ctx)
}

func abandoned(object docker.Object) bool {
	home := Home(object.Labels[docker.HomeLabel])
	// A run records its kept bed before it ends, so the records are read second.
	bed := object.Labels[docker.BedLabel]
	return !home.lives(object.Labels[docker.RunLabel]) && !home.keeps(bed) && !home.holdsWarm(bed)
}

func (h Home) sweepFiles(ctx context.Context) error {
	unlock, err := h.Lock(ctx, runsFolder, func() {})
	if err != nil {
		return err
	}
	defer unlock()
	runs, err := os.ReadDir(h.Path(runsFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, run := range runs {
		if !h.lives(run.Name()) {
			err = errors.Join(err, os.RemoveAll(h.Path(runsFolder, run.Name())))
		}
	}
	return err
}
