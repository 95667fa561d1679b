//go:build docker

package cluster

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"sigs.k8s.io/kind/pkg/cluster"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// firstPod ends both timings, and runs on the node in both.
const firstPod = `export KUBECONFIG=/etc/kubernetes/admin.conf
until kubectl run first --image ` + kube.ToolboxImage + ` -- sleep 600; do sleep 0.2; done
kubectl wait --for condition=Ready pod/first --timeout 5m`

// importPacked stores pod images as kind's own builder does: in /var, and not unpacked.
const importPacked = `containerd --root /build/root --state /build/state --address /build/socket </dev/null &>/build/log &
until [ -S /build/socket ]; do kill -0 $!; sleep 0.1; done
ctr --address /build/socket --namespace k8s.io images import --no-unpack -
kill $!; wait
mkdir -p /var/lib/containerd; cp -a /build/root/. /var/lib/containerd`

// untunedNode has the same programs as a bed's. kindnet is no Go module, so its network is there from the start,
// which spares plain kind the wait for a DaemonSet.
func untunedNode() *image.Image {
	node := *releases[0].node
	node.Name = "untuned-node"
	node.Script = nodeScript + fmt.Sprintf("cat >/etc/cni/net.d/10-plain.conflist <<'CNI'\n"+cniConfig+"\nCNI\n", firstPodRange) +
		"mkdir -p /kind/manifests\necho '{apiVersion: v1, kind: ConfigMap, metadata: {name: no-cni}}' | sed '1i---' >/kind/manifests/default-cni.yaml"
	return &node
}

// BenchmarkFirstPod times, in turn, a bed and plain kind from nothing to a first Ready pod.
func BenchmarkFirstPod(b *testing.B) {
	spec := bed.Spec{Kind: bed.Cluster, Nodes: 1}
	lab, ours := prepareForBenchmark(b, spec)
	builder := lab.Builder(nil, func(note string) { fmt.Println(note) })
	builder.Preload = importPacked
	untuned, err := builder.Ensure(b.Context(), untunedNode())
	if err != nil {
		b.Fatal(err)
	}
	var beds, kinds []float64
	for b.Loop() {
		beds = append(beds, timeUntil(b, firstPod, func() (proof.Machines, error) { return ours.Start(b.Context(), b.TempDir()) }))
		kinds = append(kinds, timeUntil(b, firstPod, func() (proof.Machines, error) { return lab.plainKind(b.Context(), spec, untuned) }))
	}
	fmt.Printf("bed:        median %.1f s of %.1f\nplain kind: median %.1f s of %.1f\nratio:      %.2f\n",
		median(beds), beds, median(kinds), kinds, median(beds)/median(kinds))
	b.ReportMetric(median(beds)/median(kinds), "ratio")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkAPIBed times a bare API server from nothing until it is ready.
func BenchmarkAPIBed(b *testing.B) {
	for name, controllers := range map[string]bool{"bare": false, "with-controller-manager": true} {
		b.Run(name, func(b *testing.B) {
			_, api := prepareForBenchmark(b, bed.Spec{Kind: bed.API, Nodes: 1, ControllerManager: controllers})
			var times []float64
			for b.Loop() {
				times = append(times, timeUntil(b, "", func() (proof.Machines, error) { return api.Start(b.Context(), b.TempDir()) }))
			}
			b.ReportMetric(median(times), "median-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func prepareForBenchmark(b *testing.B, spec bed.Spec) (*Lab, proof.Blueprint) {
	lab, err := Open(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		if err := lab.Close(b.Context()); err != nil {
			b.Error(err)
		}
	})
	blueprint, err := lab.Prepare(b.Context(), spec, nil, func(note string) { fmt.Println(note) })
	if err != nil {
		b.Fatal(err)
	}
	return lab, blueprint
}

// plainKind is kind create cluster with no configuration. It too runs under the shim, so it is as confined.
func (l *Lab) plainKind(ctx context.Context, spec bed.Spec, nodeImage string) (proof.Machines, error) {
	name, labels := l.run.NewBed()
	r := &Running{lab: l, name: name, spec: spec}
	if err := l.createNetwork(ctx, name, labels); err != nil {
		return nil, err
	}
	_, done, err := withShim(ctx, l.run.Home, name, labels)
	if err != nil {
		return nil, err
	}
	defer done()
	return r, cluster.NewProvider(cluster.ProviderWithDocker()).Create(name,
		cluster.CreateWithNodeImage(nodeImage), cluster.CreateWithKubeconfigPath(r.kubeconfigPath()))
}

// timeUntil gives the seconds from a bed's start to the end of a script on its first node, and removes the bed.
func timeUntil(b *testing.B, script string, start func() (proof.Machines, error)) float64 {
	began := time.Now()
	machines, err := start()
	if err == nil && script != "" {
		_, err = machines.(*Running).exec(b.Context(), "node1", script, "")
	}
	took := time.Since(began)
	if err == nil {
		err = machines.Remove(b.Context())
	}
	if err != nil {
		b.Fatal(err)
	}
	return took.Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
