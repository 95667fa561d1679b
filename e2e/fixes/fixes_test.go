//go:build e2e

package fixes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/scenarios"
)

// TestHealthChecks shows that each health check can fail, and that it passes for a cure that is not shipped.
func TestHealthChecks(t *testing.T) {
	for _, s := range scenarios.All() {
		for script, want := range map[string]result.Verdict{"nothing": result.FixFailed, s.Name: result.Proven} {
			path := filepath.Join("..", "..", "examples", "fixes", script+".sh")
			if _, err := os.Stat(path); err != nil && want == result.Proven {
				continue // not every scenario has an example
			}
			t.Run(s.Name+"/"+string(want), func(t *testing.T) {
				t.Parallel()
				out := filepath.Join("..", "..", "_artifacts", "fixes", s.Name+"-"+string(want))
				r := harness.Prove(t.Context(), s, harness.Options{Fix: path, Out: out})
				if r.Verdict != want {
					t.Fatalf("got %s, want %s: %s (see %s)", r.Verdict, want, r.Message, out)
				}
				// A failed action alone would give fix-failed, and say nothing of the health check.
				last := r.Steps[len(r.Steps)-1]
				if want == result.FixFailed && !strings.Contains(last.Evidence, "not healthy: ") {
					t.Errorf("the health check did not fail:\n%s", last.Evidence)
				}
			})
		}
	}
}
