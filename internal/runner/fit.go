package runner

import (
	"cmp"
	"fmt"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// fit returns the options under which a scenario runs, or else why it does not apply.
func (p Plan) fit(s scenario.Scenario) (options proof.Options, whyNot string) {
	options, known := p.Options, p.histories[s.Name]
	options.ExpectMended = options.ExpectMended || known.mended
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
	return options, cmp.Or(cannotUse(s, options.Base.With(options.Candidate)), known.whyNot)
}
