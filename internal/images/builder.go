// Package images makes the images that package image describes.
package images

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/containerd/errdefs"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// Builder builds images from one set of sources.
type Builder struct {
	engine  *docker.Engine
	run     *workspace.Run
	sources source.Set
	note    func(string)

	tags            sync.Map // *image.Image to its tag
	checkedPrograms sync.Map // paths of the programs that are up to date
	told            sync.Map // notes that are given only once
}

// New returns a builder that takes the user's sources in place of pinned ones, and tells note its progress.
func New(engine *docker.Engine, run *workspace.Run, sources source.Set, note func(string)) *Builder {
	return &Builder{engine: engine, run: run, sources: sources, note: note}
}

// Ensure returns an image's tag, after building whatever is missing. The tag appears only with the finished
// image, and of several runs that need it, one builds it.
func (b *Builder) Ensure(ctx context.Context, img *image.Image) (string, error) {
	tag, err := b.Tag(ctx, img)
	if err != nil {
		return "", err
	}
	if built, err := b.Built(ctx, tag); built || err != nil {
		return tag, err
	}
	unlock, err := b.run.Home.Lock(ctx, strings.TrimPrefix(tag, Repository), func() { b.note("waiting for image " + img.Name) })
	if err != nil {
		return "", err
	}
	defer unlock()
	if built, err := b.Built(ctx, tag); built || err != nil {
		return tag, err
	}
	if b.pull(ctx, tag) {
		return tag, nil
	}
	if err := b.ensureInputs(ctx, img); err != nil {
		return "", err
	}
	defer b.track("building image " + img.Name)()
	if img.From == nil {
		err = b.buildBase(ctx, img.Suite, tag)
	} else {
		err = b.buildLayer(ctx, img, tag)
	}
	if err != nil {
		return "", fmt.Errorf("building image %s: %w", img.Name, err)
	}
	return tag, nil
}

// ensureInputs overlaps the compiler's work with the package downloads of the images below.
func (b *Builder) ensureInputs(ctx context.Context, img *image.Image) error {
	files := slices.Clone(img.Files)
	var below []*image.Image
	if img.From != nil {
		below = append(below, img.From)
	}
	for _, pod := range b.builtPods(img) {
		files = append(files, pod.Files...)
		if !slices.Contains(below, pod.Root) {
			below = append(below, pod.Root)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return b.compile(ctx, files) })
	for _, input := range below {
		group.Go(func() error {
			_, err := b.Ensure(ctx, input)
			return err
		})
	}
	return group.Wait()
}

// builtPods leaves out the pod images that the user has replaced.
func (b *Builder) builtPods(img *image.Image) []image.Pod {
	return slices.DeleteFunc(slices.Clone(img.Pods), func(pod image.Pod) bool { return b.sources[pod.Component].Image != "" })
}

// Built reports whether the engine has an image.
func (b *Builder) Built(ctx context.Context, tag string) (bool, error) {
	_, err := b.engine.ImageInspect(ctx, tag)
	if errdefs.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// track announces a piece of work, and repeats that until done is called, since a compile is silent for minutes.
func (b *Builder) track(work string) (done func()) {
	b.note(work)
	start, stop := time.Now(), make(chan struct{})
	go func() {
		for tick := time.Tick(time.Minute); ; {
			select {
			case <-stop:
				return
			case <-tick:
				b.note(fmt.Sprintf("still %s (%s)", work, time.Since(start).Round(time.Second)))
			}
		}
	}()
	return func() { close(stop) }
}
