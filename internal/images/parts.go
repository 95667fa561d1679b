package images

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

// packagesLabel holds the versions of an image's notable Debian packages, which are not pinned.
const packagesLabel = "io.kuberepro.packages"

// packageVersions gathers the versions for an image that is being built in container.
func (b *Builder) packageVersions(ctx context.Context, container string, img *image.Image) (map[string]string, error) {
	versions := map[string]string{}
	below := []*image.Image{img.From}
	for _, pod := range b.builtPods(img) {
		below = append(below, pod.Root)
	}
	for _, input := range below {
		if err := b.readPackageVersions(ctx, input, versions); err != nil {
			return nil, err
		}
	}
	for _, name := range img.Parts {
		version, err := b.engine.Output(ctx, docker.Process{Container: container, Args: []string{"dpkg-query", "-Wf", "${Version}", name}})
		if err != nil {
			return nil, err
		}
		versions[name] = version
	}
	return versions, nil
}

func (b *Builder) readPackageVersions(ctx context.Context, img *image.Image, into map[string]string) error {
	tag, err := b.Tag(ctx, img)
	if err != nil {
		return err
	}
	built, err := b.engine.ImageInspect(ctx, tag)
	if err != nil {
		return err
	}
	if built.Config == nil || built.Config.Labels[packagesLabel] == "" {
		return nil
	}
	return json.Unmarshal([]byte(built.Config.Labels[packagesLabel]), &into)
}

// Versions returns the version of each notable package and each module in built images and in files.
func (b *Builder) Versions(ctx context.Context, images []*image.Image, files []image.File) (map[string]string, error) {
	versions := map[string]string{}
	for _, img := range images {
		if err := b.readPackageVersions(ctx, img, versions); err != nil {
			return nil, fmt.Errorf("reading the versions in image %s: %w", img.Name, err)
		}
	}
	pinned, err := Inventory(images, files).PinnedVersions()
	maps.Copy(versions, pinned)
	return versions, err
}

// Contents is what goes into some images and files, found without building anything.
type Contents struct {
	Images   []*image.Image
	Packages []string // the notable ones
	Modules  map[string]*image.Module
	Pods     []image.Pod
}

// Inventory lists the contents of images, with all that they are built on, and of files.
func Inventory(images []*image.Image, files []image.File) Contents {
	contents := Contents{Modules: map[string]*image.Module{}}
	files, images = slices.Clone(files), slices.Clone(images)
	for i := 0; i < len(images); i++ {
		img := images[i]
		contents.Packages = append(contents.Packages, img.Parts...)
		contents.Pods = append(contents.Pods, img.Pods...)
		files = append(files, img.Files...)
		if img.From != nil {
			images = append(images, img.From)
		}
		for _, pod := range img.Pods {
			files, images = append(files, pod.Files...), append(images, pod.Root)
		}
	}
	for _, file := range files {
		if file.Module != nil {
			contents.Modules[file.Module.Name] = file.Module
		}
	}
	contents.Images = images
	slices.Sort(contents.Packages)
	contents.Packages = slices.Compact(contents.Packages)
	return contents
}

// PinnedVersions returns the pinned version of each module.
func (c Contents) PinnedVersions() (map[string]string, error) {
	versions := map[string]string{}
	for name, m := range c.Modules {
		p, err := readPin(m)
		if err != nil {
			return nil, err
		}
		versions[name] = p.Version.Version
	}
	return versions, nil
}
