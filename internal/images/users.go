package images

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
)

// Image is the user's image for a component, or nothing.
func (b *Builder) Image(component string) string { return b.sources[component].Image }

// ImageID identifies an image of the user's.
func (b *Builder) ImageID(ctx context.Context, ref string) (string, error) {
	found, err := b.engine.ImageInspect(ctx, ref)
	if err != nil {
		return "", fmt.Errorf("looking for the image %s (build or pull it first): %w", ref, err)
	}
	return found.ID, nil
}

// ImageFile reads a file of an image, and runs nothing of it.
func (b *Builder) ImageFile(ctx context.Context, ref, path string) (content []byte, err error) {
	id, err := b.ImageID(ctx, ref)
	if err != nil {
		return nil, err
	}
	err = b.withStopped(ctx, id, func(name string) error {
		copied, err := b.engine.CopyFromContainer(ctx, name, client.CopyFromContainerOptions{SourcePath: path})
		if err != nil {
			return err
		}
		defer func() { _ = copied.Content.Close() }()
		archive := tar.NewReader(copied.Content)
		header, err := archive.Next()
		if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg || header.Size > folderLimit {
			return fmt.Errorf("it is not a plain file of at most %d MiB", folderLimit>>20)
		}
		content, err = io.ReadAll(archive)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s in the image %s: %w", path, ref, err)
	}
	return content, nil
}

// withStopped lends a container that never starts, since Docker gives an image's files only from one.
func (b *Builder) withStopped(ctx context.Context, ref string, use func(name string) error) (err error) {
	name, labels := b.run.NewBed()
	defer func() { err = errors.Join(err, b.engine.RemoveBed(ctx, name)) }()
	if _, err := b.engine.ContainerCreate(ctx, client.ContainerCreateOptions{
		Name: name, Config: &container.Config{Image: ref, Labels: labels, Entrypoint: idle},
	}); err != nil {
		return err
	}
	return use(name)
}
