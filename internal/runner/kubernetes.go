package runner

import (
	"fmt"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/beds/kubernetes"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// onKubernetes gives the scenarios' beds the version that the user typed. The default is left unnamed, so that
// its results share one history.
func onKubernetes(selected []scenario.Scenario, typed string) ([]scenario.Scenario, error) {
	version, err := kubernetes.Version(typed)
	if err != nil {
		return nil, usage(fmt.Errorf("--kubernetes: %w", err))
	}
	if version == kubernetes.Versions()[0] {
		version = ""
	}
	selected = slices.Clone(selected)
	for i := range selected {
		if spec := &selected[i].Bed; beds.Traits(*spec).Kubernetes && typed != "" {
			spec.Kubernetes = version
		}
	}
	return selected, nil
}

// fit returns the options under which a scenario runs, or else why it does not apply.
func fit(s scenario.Scenario, options proof.Options) (fitted proof.Options, whyNot string) {
	version, err := kubernetes.Version(s.Bed.Kubernetes)
	switch {
	case err != nil || !beds.Traits(s.Bed).Kubernetes:
	case !s.Kubernetes.Apply(version):
		return options, fmt.Sprintf("%s does not apply to Kubernetes %s, only to %s (see --kubernetes)", s.Name, version, s.Kubernetes)
	case s.Kubernetes.MendedIn(version) && (options.Own.Given() || len(options.Candidate) > 0):
		return options, fmt.Sprintf("%s is mended in Kubernetes %s, which leaves no failure to fix", s.Name, version)
	case s.Kubernetes.MendedIn(version):
		options.ExpectMended = true
	}
	return options, cannotUse(s, options.Base.With(options.Candidate))
}
