package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// pathKey annotates a stored image with the path of its manifest in the registry.
const pathKey = "io.kuberepro.path"

// add stores the images of an archive that `docker save` could have written. An archive of one image may be given names.
func add(dir, archive string, names ...string) error {
	store, err := layout.FromPath(dir)
	if errors.Is(err, fs.ErrNotExist) {
		store, err = layout.Write(dir, empty.Index)
	}
	if err != nil {
		return err
	}
	open := func() (io.ReadCloser, error) { return os.Open(archive) }
	listed, err := tarball.LoadManifest(open)
	if err != nil {
		return fmt.Errorf("%s is not an archive from `docker save`: %w", archive, err)
	}
	for _, entry := range listed {
		var which *name.Tag
		if len(listed) > 1 && len(entry.RepoTags) > 0 {
			tag, err := name.NewTag(entry.RepoTags[0])
			if which = &tag; err != nil {
				return err
			}
		}
		img, err := tarball.Image(open, which)
		for _, ref := range slices.Concat(entry.RepoTags, names) {
			if err == nil {
				err = keep(store, img, ref)
			}
		}
		if err != nil {
			return fmt.Errorf("storing the images of %s: %w", archive, err)
		}
	}
	return nil
}

// keep drops the registry from an image's name, as an offline install does. The first image of a name stays.
func keep(store layout.Path, img v1.Image, ref string) error {
	tag, err := name.NewTag(ref, name.WithDefaultRegistry("mirror"))
	if err != nil {
		return err
	}
	path := "/v2/" + tag.RepositoryStr() + "/manifests/" + tag.TagStr()
	stored, err := manifests(store)
	if err != nil || slices.ContainsFunc(stored, func(d v1.Descriptor) bool { return d.Annotations[pathKey] == path }) {
		return err
	}
	return store.AppendImage(img, layout.WithAnnotations(map[string]string{pathKey: path}))
}

func manifests(store layout.Path) ([]v1.Descriptor, error) {
	index, err := store.ImageIndex()
	if err != nil {
		return nil, err
	}
	listed, err := index.IndexManifest()
	if err != nil {
		return nil, err
	}
	return listed.Manifests, nil
}
