//go:build e2e

package fixes

import (
	"os"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/scenarios"
)

const examples = "../../examples/fixes/"

// TestHealthChecks shows that each health check can fail, and that it passes for a user's cure.
func TestHealthChecks(t *testing.T) {
	for _, s := range scenarios.All() {
		t.Run(s.Name, func(t *testing.T) {
			s.Bed.Kubernetes = catalog.FirstVersion(s)
			// A failed action alone would give fix-failed, and say nothing of the health check.
			if last := judge(t, s, "nothing.sh", result.FixFailed); !strings.Contains(last.Evidence, "not healthy: ") {
				t.Errorf("the health check did not fail:\n%s", last.Evidence)
			}
			if _, err := os.Stat(examples + s.Name + ".sh"); err == nil {
				judge(t, s, s.Name+".sh", result.Proven)
			}
		})
	}
}

// judge proves a scenario with a script, and returns the script's step.
func judge(t *testing.T, s scenario.Scenario, script string, want result.Verdict) result.Step {
	out := "../../_artifacts/fixes/" + s.Name + "-" + string(want)
	r := harness.Prove(t.Context(), s, harness.Options{Fix: examples + script, Out: out})
	if r.Verdict != want {
		t.Fatalf("%s gives %s, want %s: %s (see %s)", script, r.Verdict, want, r.Message, out)
	}
	t.Logf("%s gives %s", script, r.Verdict)
	return r.Steps[len(r.Steps)-1]
}
