package beds

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// Identity takes in the running program too, which has the engine and the built-in scenarios.
func (b *blueprint) Identity(ctx context.Context, catalog string) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	files := append([]image.File{{FS: os.DirFS(filepath.Dir(program)), From: filepath.Base(program), To: "/program"}}, b.spec.Files...)
	if catalog != "" {
		files = append(files, image.File{FS: os.DirFS(catalog), From: ".", To: "/catalog"})
	}
	content, err := b.builder.FilesDigest(ctx, files)
	return fmt.Sprintln(content, b.tags, b.engine.DaemonHost(), timescale.Of(time.Second)), err
}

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
func (b *blueprint) Resume(ctx context.Context, name, dir string) (Machines, error) {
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
