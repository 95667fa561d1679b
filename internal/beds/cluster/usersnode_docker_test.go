//go:build docker

package cluster_test

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/beds/cluster"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

func TestABedRunsPodsOnAUsersNodeImageAndCompilesNothing(t *testing.T) {
	ctx := t.Context()
	lab, err := beds.Open(ctx)
	must(t, err)
	defer func() { must(t, lab.Close(ctx)) }()
	users, err := lab.Builder(nil, func(note string) { t.Log(note) }).Ensure(ctx, cluster.StockNode(oneNode))
	must(t, err)

	blueprint, err := lab.Prepare(ctx, oneNode, source.Set{kubernetes.NodeComponent: {Image: users}}, func(note string) { t.Log(note) })
	must(t, err)
	if versions := blueprint.Versions(); versions["kubernetes"] != kubernetes.Versions()[0] || versions["coredns"]+versions["cri-tools"] != "" {
		t.Errorf("the bed's parts are %v; want the image's Kubernetes, and no program of ours", versions)
	}
	started, err := blueprint.Start(ctx, t.TempDir())
	must(t, err)
	_, err = bed.At(started).Root(ctx, "node1", firstPod)
	must(t, err)
	out, err := bed.At(started).Run(ctx, "kubectl exec first -- echo from the pod; on node1 'cat /kind/stock'")
	if err != nil || strings.TrimSpace(out) != "from the pod\nthe user's" {
		t.Errorf("the console got %q, %v", out, err)
	}
}
