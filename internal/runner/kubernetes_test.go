package runner

import (
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/proof"
)

func TestAScenarioSaysWhatToExpectOfEachVersion(t *testing.T) {
	own := proof.Options{Own: proof.OwnFix{Script: &proof.Script{}}}
	for _, c := range []struct {
		versions        scenario.Versions
		typed           string
		options         proof.Options
		applies, mended bool
	}{
		{applies: true},
		{versions: scenario.Versions{Since: "v1.33"}},
		{versions: scenario.Versions{Since: "v1.32"}, typed: "v1.32.5", applies: true},
		{versions: scenario.Versions{Since: "v1.33"}, typed: "1.37", applies: true},
		{versions: scenario.Versions{Until: "v1.37"}, typed: "v1.37.2"},
		{versions: scenario.Versions{Mended: "v1.34"}, applies: true},
		{versions: scenario.Versions{Mended: "v1.34"}, typed: "v1.37.2", applies: true, mended: true},
		{versions: scenario.Versions{Mended: "v1.34"}, typed: "v1.37.2", options: own},
	} {
		selected, err := onKubernetes([]scenario.Scenario{{Bed: bed.Spec{Kind: bed.API}, Kubernetes: c.versions}}, c.typed)
		if err != nil {
			t.Fatal(err)
		}
		if options, whyNot := (Plan{Options: c.options}).fit(selected[0]); (whyNot == "") != c.applies || options.ExpectMended != c.mended {
			t.Errorf("%+v: got %q, and mended is expected: %v", c, whyNot, options.ExpectMended)
		}
	}
	for _, typed := range []string{"v1.3", "v1.31.4", "latest", "v"} {
		if _, err := onKubernetes(nil, typed); exit.ForError(err) != exit.Usage {
			t.Errorf("--kubernetes %s gives %v", typed, err)
		}
	}
}
