package beds

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// Contents lists all that goes into a bed, as far as that is known without a download.
func Contents(spec bed.Spec) images.Contents {
	return images.Inventory(imagesOf(spec, kubernetes.Of(spec)).All(), spec.Files)
}

// Replaceable returns the components of a bed: the modules for which a user can give a tree, and those
// for which they can give an image.
func Replaceable(spec bed.Spec) (modules map[string]*image.Module, byImage []string) {
	own := images.Inventory([]*image.Image{&spec.Node, &spec.Console, &spec.Mirror}, spec.Files)
	for _, pod := range own.Pods {
		if pod.Component != "" {
			byImage = append(byImage, pod.Component)
		}
	}
	if Traits(spec).Pods {
		byImage = append(byImage, kubernetes.NodeComponent)
	}
	slices.Sort(byImage)
	all := Contents(spec)
	maps.Copy(own.Modules, kubernetes.Replaceable(all.Modules, all.Images))
	return own.Modules, byImage
}

// NodeImageVersion returns the version of Kubernetes in the user's node image.
func NodeImageVersion(ctx context.Context, sources source.Set) (_ string, err error) {
	lab, err := Open(ctx)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lab.Close(ctx)) }()
	release, err := kubernetes.Read(ctx, bed.Spec{}, lab.Builder(sources, func(string) {}))
	if err != nil {
		return "", err
	}
	return release.Version, nil
}
