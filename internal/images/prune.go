package images

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

// Prune removes our images and compiled programs that are not among the wanted, and returns their names.
// Docker keeps an image that a container uses.
func (b *Builder) Prune(ctx context.Context, wanted ...Contents) (removed []string, err error) {
	var images []*image.Image
	var modules []*image.Module
	for _, contents := range wanted {
		images, modules = append(images, contents.Images...), slices.AppendSeq(modules, maps.Values(contents.Modules))
	}
	keep := map[string]bool{}
	for _, img := range images {
		tag, err := b.Tag(ctx, img)
		if err != nil {
			return nil, err
		}
		keep[tag] = true
	}
	for _, m := range modules {
		dir, err := b.programsDir(m)
		if err != nil {
			return nil, err
		}
		keep[dir] = true
	}

	ours, err := b.engine.ImageList(ctx, client.ImageListOptions{Filters: client.Filters{}.Add("label", docker.RunLabel)})
	if err != nil {
		return nil, fmt.Errorf("listing images: %w", err)
	}
	for _, found := range ours.Items {
		for _, tag := range found.RepoTags {
			if !strings.HasPrefix(tag, Repository) || keep[tag] {
				continue
			}
			_, err := b.engine.ImageRemove(ctx, tag, client.ImageRemoveOptions{PruneChildren: true})
			if err != nil && !errdefs.IsConflict(err) {
				return removed, fmt.Errorf("removing %s: %w", tag, err)
			} else if err == nil {
				removed = append(removed, tag)
			}
		}
	}

	cache := b.run.Home.Path(programsFolder)
	entries, _ := os.ReadDir(cache) // absent if nothing was ever compiled
	for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return keep[filepath.Join(cache, e.Name())] }) {
		dir := filepath.Join(cache, entry.Name())
		removed, err = append(removed, dir), errors.Join(err, os.RemoveAll(dir))
	}
	return removed, err
}
