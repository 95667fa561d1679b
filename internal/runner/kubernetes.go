package runner

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// onKubernetes gives the scenarios' beds the version that the user typed. The default is left unnamed, so that
// its results share one history, except where a checkout would then choose the version.
func onKubernetes(selected []scenario.Scenario, typed string) ([]scenario.Scenario, error) {
	version, err := kubernetes.Version(typed)
	if err != nil {
		return nil, usage.Mistake(fmt.Errorf("--kubernetes: %w", err))
	}
	selected = slices.Clone(selected)
	for i := range selected {
		if spec := &selected[i].Bed; beds.Traits(*spec).Kubernetes && typed != "" {
			if spec.Kubernetes = version; version == kubernetes.Versions()[0] && len(selected[i].Needs()) == 0 {
				spec.Kubernetes = ""
			}
		}
	}
	return selected, nil
}

// onUsersKubernetes gives the scenarios' beds the version of the user's node image or checkout of Kubernetes, if there is one.
func (f *Flags) onUsersKubernetes(ctx context.Context, selected []scenario.Scenario, o proof.Options) ([]scenario.Scenario, error) {
	version, _ := kubernetes.Version(f.Kubernetes) // the selection has checked it
	settled := f.Kubernetes != ""
	variants := []source.Set{o.Base}
	if len(o.Candidate) > 0 {
		variants = append(variants, o.Base.With(o.Candidate))
	}
	for _, sources := range variants {
		var own, is string
		var err error
		if ref := sources[kubernetes.NodeComponent].Image; ref != "" {
			own, err = beds.NodeImageVersion(ctx, sources)
			is = ref + " has Kubernetes " + own
		} else if tree := sources[kubernetes.Module.Name]; tree.Dir != "" {
			own, err = kubernetes.VersionOfTree(tree.Dir, version)
			is = tree.UsersDir() + " is a checkout of Kubernetes " + semver.MajorMinor(own)
		} else {
			continue
		}
		if err != nil {
			return nil, err
		}
		if settled && semver.MajorMinor(own) != semver.MajorMinor(version) {
			return nil, fmt.Errorf("%s, but the beds have %s; give --kubernetes, --base and --candidate of one series", is, version)
		}
		if selected, err = onKubernetes(selected, own); err != nil {
			return nil, err
		}
		version, settled = own, true
	}
	return selected, nil
}
