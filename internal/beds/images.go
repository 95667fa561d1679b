package beds

import (
	"cmp"
	"context"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// readImages returns a bed's images, and its description with the version of Kubernetes that they have.
func readImages(ctx context.Context, builder *images.Builder, spec bed.Spec) (machines.Images, bed.Spec, error) {
	release, err := kubernetes.Read(ctx, spec, builder)
	if err != nil {
		return machines.Images{}, spec, err
	}
	spec.Kubernetes = release.Version
	return imagesOf(spec, release), spec, nil
}

func imagesOf(spec bed.Spec, release *kubernetes.Release) machines.Images {
	all := kindOf(spec).Images(release, machines.ConsoleImage(cmp.Or(spec.Console.From, image.Debian)))
	if all.Mirror != nil { // from which the nodes pull their pods' images
		spec.Mirror.Pods, spec.Node.Pods = slices.Concat(spec.Mirror.Pods, spec.Node.Pods), nil
		all.Mirror = extend(all.Mirror, spec.Mirror)
	}
	all.Node, all.Console = extend(all.Node, spec.Node), extend(all.Console, spec.Console)
	all.Node = extend(all.Node, image.Image{Files: release.Replacements(all.Node)})
	return all
}

func extend(base *image.Image, additions image.Image) *image.Image {
	if len(additions.Packages)+len(additions.Files)+len(additions.Pods)+len(additions.Script) == 0 {
		return base
	}
	additions.Name, additions.From, additions.Preload = base.Name+"-extended", base, cmp.Or(additions.Preload, base.Preload)
	if len(additions.Packages) > 0 && len(additions.Files)+len(additions.Pods) > 0 {
		// A user's tree changes the files often, and should not cost an install each time.
		additions.From = &image.Image{Name: additions.Name, From: base, Packages: slices.Clone(additions.Packages)}
		additions.Packages = nil
	}
	return &additions
}
