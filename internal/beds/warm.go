package beds

import (
	"context"
	"errors"
	"fmt"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/proof"
)

// Pause leaves the bed to a later run.
func (r *Running) Pause(ctx context.Context) (string, error) {
	if err := r.Alive(ctx); err != nil {
		return "", err
	}
	r.watch.end()
	for _, machine := range r.set.All() {
		if _, err := r.set.Engine.ContainerPause(ctx, r.set.Container(machine), client.ContainerPauseOptions{}); err != nil {
			return "", fmt.Errorf("pausing %s: %w", machine, err)
		}
	}
	return r.set.Name, r.transcript.close()
}

// Resume fails on a machine that is not paused, since someone may then have used the bed.
func (b *blueprint) Resume(ctx context.Context, name, dir string) (proof.Machines, error) {
	r := b.running(name, nil, dir)
	for _, machine := range r.set.All() {
		if _, err := b.engine.ContainerUnpause(ctx, r.set.Container(machine), client.ContainerUnpauseOptions{}); err != nil {
			return nil, errors.Join(fmt.Errorf("resuming %s: %w", machine, err), r.Remove(ctx))
		}
	}
	if err := errors.Join(r.transcript.open(dir), r.startWatch(ctx)); err != nil {
		return nil, errors.Join(err, r.Remove(ctx))
	}
	return r, nil
}
