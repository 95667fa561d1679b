//go:build e2e

package fixes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/scenarios"
)

const examples = "../../examples/fixes/"

// chosen returns the scenarios of make's NAME and SHARD.
func chosen(t *testing.T) []scenario.Scenario {
	selection := runner.Selection{Names: strings.Fields(os.Getenv("KUBEREPRO_MAKE_NAME"))}
	selection.DefaultToAll()
	selected, err := selection.From(scenarios.All())
	if part := os.Getenv("KUBEREPRO_MAKE_SHARD"); err == nil && part != "" {
		selected, err = runner.Shard(selected, part)
	}
	if err != nil {
		t.Fatal(err)
	}
	return selected
}

// TestOthersFixes judges each testdata/SCENARIO--VERDICT--IDEA.sh: sound cures unlike ours, and hurried ones.
func TestOthersFixes(t *testing.T) {
	byName := map[string]scenario.Scenario{}
	for _, s := range scenarios.All() {
		byName[s.Name] = s
	}
	names := runner.Names(chosen(t))
	scripts, err := filepath.Glob("testdata/*.sh")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts in testdata: %v", err)
	}
	for _, script := range scripts {
		name := strings.TrimSuffix(filepath.Base(script), ".sh")
		parts := strings.Split(name, "--")
		s, known := byName[parts[0]]
		if !known || len(parts) != 3 {
			t.Fatalf("%s is not named SCENARIO--VERDICT--IDEA.sh", script)
		}
		if !slices.Contains(names, s.Name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			// A script that fails by itself gives fix-failed too, and says nothing of the checks.
			if last := judge(t, s, script, result.Verdict(parts[1])); !last.Held && !refusedByACheck(last) {
				t.Errorf("no check refused it: %s", last.Message)
			}
		})
	}
}

// TestHealthChecks shows that each health check can fail, and that the examples cure.
func TestHealthChecks(t *testing.T) {
	for _, s := range chosen(t) {
		t.Run(s.Name, func(t *testing.T) {
			if last := judge(t, s, examples+"nothing.sh", result.FixFailed); !refusedByACheck(last) {
				t.Errorf("the health check did not fail:\n%s", last.Evidence)
			}
			if _, err := os.Stat(examples + s.Name + ".sh"); err == nil {
				judge(t, s, examples+s.Name+".sh", result.Proven)
			}
		})
	}
}

func refusedByACheck(step result.Step) bool {
	return len(step.Broke) > 0 || strings.Contains(step.Evidence, "not healthy: ")
}

// judge proves a scenario with a script, and returns the script's step. An idea that ends in -for-now need not outlast a reboot.
func judge(t *testing.T, s scenario.Scenario, script string, want result.Verdict) result.Step {
	s.Bed.Kubernetes = describe.FirstVersion(s)
	out := filepath.Join("../../_artifacts/fixes", t.Name(), string(want))
	r := harness.Prove(t.Context(), s, harness.Options{Fix: script, Temporary: strings.HasSuffix(script, "-for-now.sh"), Out: out})
	if r.Verdict != want {
		t.Fatalf("%s gives %s, want %s: %s (see %s)", script, r.Verdict, want, r.Message, out)
	}
	t.Logf("%s %s", r.Verdict, r.Message)
	return r.Steps[slices.IndexFunc(r.Steps, func(step result.Step) bool { return step.Kind == result.Fix })]
}
