package beds

import (
	"cmp"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

// Images returns the images of a bed's nodes and console.
func Images(spec bed.Spec) (node, console *image.Image) {
	node, console = kindOf(spec).Images(spec, machines.ConsoleImage(cmp.Or(spec.Console.From, image.Debian)))
	return extend(node, spec.Node), extend(console, spec.Console)
}

func extend(base *image.Image, additions image.Image) *image.Image {
	if len(additions.Packages)+len(additions.Files)+len(additions.Pods)+len(additions.Script) == 0 {
		return base
	}
	additions.Name, additions.From = base.Name+"-extended", base
	if len(additions.Packages) > 0 && len(additions.Files)+len(additions.Pods) > 0 {
		// A user's tree changes the files often, and should not cost an install each time.
		additions.From = &image.Image{Name: additions.Name, From: base, Packages: slices.Clone(additions.Packages)}
		additions.Packages = nil
	}
	return &additions
}
