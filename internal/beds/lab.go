// Package beds starts, watches and removes beds in Docker.
package beds

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"github.com/moby/moby/client"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// startLimit bounds a bed's start, which takes well under a minute on idle cores.
const startLimit = 5 * time.Minute

// Lab is a run's connection to Docker.
type Lab struct {
	engine *docker.Engine
	run    *workspace.Run
	// Swept names the beds of dead runs that opening the lab removed.
	Swept []string
}

// Open connects to Docker, and removes what dead runs have left there.
func Open(ctx context.Context) (*Lab, error) {
	engine, err := docker.Connect(ctx)
	if err != nil {
		return nil, err
	}
	home, err := workspace.UserHome()
	if err != nil {
		return nil, err
	}
	lab := &Lab{engine: engine}
	if lab.Swept, err = home.Sweep(ctx, engine); err != nil {
		return nil, err
	}
	lab.run, err = home.Begin(ctx)
	return lab, err
}

// Close removes all that the run has left, except kept beds, even when ctx is cancelled.
func (l *Lab) Close(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timescale.Of(2*time.Minute))
	defer cancel()
	endErr := l.run.End()
	_, sweepErr := l.run.Home.Sweep(ctx, l.engine)
	return errors.Join(endErr, sweepErr, l.engine.Close())
}

// Cores is how many the daemon has, which in a virtual machine are not ours.
func (l *Lab) Cores(ctx context.Context) int {
	info, err := l.engine.Info(ctx, client.InfoOptions{})
	if err != nil {
		return runtime.NumCPU()
	}
	return info.Info.NCPU
}

// Builder returns a builder of images from the given sources.
func (l *Lab) Builder(sources source.Set, note func(string)) *images.Builder {
	return images.New(l.engine, l.run, sources, note)
}

// blueprint is a bed's description with its images built.
type blueprint struct {
	*Lab
	spec     bed.Spec
	sources  source.Set
	builder  *images.Builder
	tags     machines.Tags
	note     func(string)
	versions map[string]string
}

// Prepare builds what beds of this description need.
func (l *Lab) Prepare(ctx context.Context, spec bed.Spec, sources source.Set, note func(string)) (proof.Blueprint, error) {
	if err := Check(spec); err != nil {
		return nil, err
	}
	if err := l.checkEngine(ctx, spec); err != nil {
		return nil, err
	}
	b := &blueprint{Lab: l, sources: sources, note: note, builder: l.Builder(sources, note)}
	all, spec, err := readImages(ctx, b.builder, spec)
	if b.spec = spec; err != nil {
		return nil, err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for tag, img := range map[*string]*image.Image{&b.tags.Node: all.Node, &b.tags.Console: all.Console, &b.tags.Mirror: all.Mirror} {
		if img != nil {
			group.Go(func() (err error) {
				*tag, err = b.builder.Ensure(groupCtx, img)
				return err
			})
		}
	}
	group.Go(func() error { return b.builder.Gather(groupCtx, spec.Files) })
	if err = group.Wait(); err == nil {
		b.versions, err = b.builder.Versions(ctx, all.All(), spec.Files)
	}
	if err == nil {
		kubernetes.CorrectVersions(b.versions, spec.Kubernetes, b.builder)
	}
	return b, err
}

func (b *blueprint) Versions() map[string]string { return b.versions }

func (b *blueprint) ProofLimit() time.Duration { return Traits(b.spec).ProofLimit }

func (b *blueprint) ImageID(ctx context.Context, ref string) (string, error) {
	return b.builder.ImageID(ctx, ref)
}

func (b *blueprint) running(name string, labels map[string]string, dir string) *Running {
	r := b.newRunning(name, labels, b.spec, b.sources)
	r.tell = func(news string) { b.note("  " + filepath.Base(dir) + ": " + news) }
	return r
}

func (b *blueprint) Start(ctx context.Context, dir string) (proof.Machines, error) {
	limit := timescale.Of(startLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the bed was not ready within %s", limit))
	defer cancel()
	name, labels := b.run.NewBed()
	r := b.running(name, labels, dir)
	if err := r.transcript.open(dir); err != nil {
		return nil, err
	}
	if err := b.boot(ctx, r); err != nil {
		cause := context.Cause(ctx)
		if !errors.Is(ctx.Err(), context.Canceled) {
			_ = r.SaveLogs(context.WithoutCancel(ctx)) // of a half-started bed, some logs are missing
		}
		if cause != nil {
			err = cause
		}
		return nil, errors.Join(err, r.Remove(ctx))
	}
	if err := r.startWatch(ctx); err != nil {
		return nil, errors.Join(err, r.Remove(ctx))
	}
	return r, nil
}
