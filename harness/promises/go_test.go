package promises

import (
	"context"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/bed"
	mysuite "github.com/kuberepro/kuberepro/harness/promises/testdata/suite"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestTheReleasesExampleSuiteCompiles(t *testing.T) {
	if _, err := command.Output(t.Context(), "go", "vet", "./testdata/suite"); err != nil {
		t.Error(err)
	}
}

var ofFunctions = scenario.Scenario{
	Name: "of-functions", Title: "A title", Report: "https://example.com/1", Cause: "A cause.", Project: "mine",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1},
	Trigger: func(ctx context.Context, b *bed.Bed) error { return b.Set(ctx, "mode", "0600") },
	Action: func(ctx context.Context, b *bed.Bed) error {
		_, err := b.Sudo(ctx, b.Nodes()[0], "systemctl restart agent")
		return err
	},
	Symptom: scenario.Logged("Permission denied"),
	Health: scenario.Health{Means: "it runs", Within: time.Second, Probe: func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		out, err := b.Run(ctx, "on node1 'systemctl is-active agent || true'")
		return scenario.Finding{Holds: out == "active\n", Seen: out}, err
	}},
	Fixes:    []scenario.Fix{{Name: "open it", Source: scenario.Confirmed, Apply: scenario.Run("vars set mode 0644")}},
	StandIns: []string{"The agent only sleeps."},
}

func TestGoScenariosReachProveAndPass(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // without the docker command, a sound scenario is skipped
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(t.TempDir(), "none"))
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
	g := gomega.NewWithT(t)
	for _, s := range []scenario.Scenario{mysuite.MissingRunBit, ofFunctions} {
		g.Expect(s.Validate()).To(gomega.Succeed())
		r := harness.Prove(t.Context(), s, harness.Options{Full: true, Out: t.TempDir(), Progress: io.Discard})
		g.Expect(r.Verdict).To(gomega.Equal(result.Skipped), r.Message)
		g.Expect(r).NotTo(harness.Pass())
	}
	g.Expect(result.Result{Verdict: result.Proven, Accepted: true}).To(harness.Pass())
	g.Expect(result.Result{Verdict: result.NotApplicable, Accepted: true}).NotTo(harness.Pass())
}
