package beds

import (
	"context"
	"errors"
	"slices"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// Need is an image that beds start from, and the scenarios that have such beds.
type Need struct {
	Image     *image.Image
	Tag       string
	Built     bool
	Scenarios []string
}

// Needs lists the images that the scenarios' beds start from.
func Needs(ctx context.Context, builder *images.Builder, scenarios []scenario.Scenario) ([]Need, error) {
	var needs []Need
	for _, s := range scenarios {
		all, _, err := readImages(ctx, builder, s.Bed)
		if err != nil {
			return nil, err
		}
		for _, img := range all.All() {
			tag, err := builder.Tag(ctx, img)
			if err != nil {
				return nil, err
			}
			if i := slices.IndexFunc(needs, func(need Need) bool { return need.Tag == tag }); i >= 0 {
				needs[i].Scenarios = append(needs[i].Scenarios, s.Name)
				continue
			}
			built, err := builder.Built(ctx, tag)
			if err != nil {
				return nil, err
			}
			needs = append(needs, Need{Image: img, Tag: tag, Built: built, Scenarios: []string{s.Name}})
		}
	}
	return needs, nil
}

// Prune removes the images, programs and copies of commits that none of the scenarios needs, and returns their names.
func (l *Lab) Prune(ctx context.Context, scenarios []scenario.Scenario) ([]string, error) {
	release, err := l.run.Alone(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	var wanted []images.Contents
	for _, s := range scenarios {
		for _, s.Bed.Kubernetes = range kubernetes.Versions() {
			wanted = append(wanted, Contents(s.Bed))
		}
	}
	removed, err := l.Builder(nil, func(string) {}).Prune(ctx, wanted...)
	revisions, revisionsErr := l.run.Home.PruneRevisions()
	return append(removed, revisions...), errors.Join(err, revisionsErr)
}
