//go:build docker && e2e

package cluster_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/beds/cluster"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/scenarios"
)

// These scenarios change a cluster's containerd, in which kind's node differs from ours.
func TestContainerdScenariosAreTrueOnAStockNode(t *testing.T) {
	all := scenarios.All()
	for _, version := range kubernetes.Versions() {
		t.Run(version, func(t *testing.T) {
			lab, err := beds.Open(t.Context())
			must(t, err)
			stock, err := lab.Builder(nil, func(note string) { t.Log(note) }).Ensure(t.Context(), cluster.StockNode(bed.Spec{Kubernetes: version}))
			must(t, errors.Join(err, lab.Close(t.Context())))
			for _, name := range []string{"sandbox-image-offline", "cni-bin-dir-mismatch", "cgroup-driver-mismatch"} {
				t.Run(name, func(t *testing.T) {
					s, want := all[slices.IndexFunc(all, func(s scenario.Scenario) bool { return s.Name == name })], result.Proven
					if !s.Kubernetes.Apply(version) {
						want = result.NotApplicable
					}
					out := filepath.Join("../../../_artifacts/stock-node", version, name)
					r := harness.Prove(t.Context(), s, harness.Options{Base: []string{kubernetes.NodeComponent + "=" + stock}, Out: out})
					if r.Verdict != want {
						t.Errorf("got %s, want %s: %s (see %s)", r.Verdict, want, r.Message, out)
					}
				})
			}
		})
	}
}
