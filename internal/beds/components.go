package beds

import (
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/images"
)

// Contents lists all that goes into a bed.
func Contents(spec bed.Spec) images.Contents {
	node, console := Images(spec)
	return images.Inventory([]*image.Image{node, console}, spec.Files)
}

// Replaceable returns the components that a scenario adds to its bed: the modules for which a user can give
// a tree, and the pod images for which they can give an image.
func Replaceable(spec bed.Spec) (modules map[string]*image.Module, pods []string) {
	own := images.Inventory([]*image.Image{&spec.Node, &spec.Console}, spec.Files)
	for _, pod := range own.Pods {
		if pod.Component != "" {
			pods = append(pods, pod.Component)
		}
	}
	slices.Sort(pods)
	return maps.Clone(own.Modules), pods
}
