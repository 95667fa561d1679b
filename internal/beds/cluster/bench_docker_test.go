//go:build docker

package cluster_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/beds/cluster"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

var oneNode = bed.Spec{Kind: bed.Cluster, Nodes: 1}

// firstPod ends both timings, and runs on the node in both.
var firstPod = `export KUBECONFIG=/etc/kubernetes/admin.conf
until kubectl run first --image ` + kubernetes.Toolbox.Ref + ` -- sleep 600; do sleep 0.2; done
kubectl wait --for condition=Ready pod/first --timeout 5m`

// BenchmarkFirstPod times, in turn, a bed and plain kind from nothing to a first Ready pod.
func BenchmarkFirstPod(b *testing.B) {
	lab, ours := prepareForBenchmark(b, oneNode)
	untuned, err := lab.Builder(nil, func(note string) { fmt.Println(note) }).Ensure(b.Context(), cluster.UntunedNode(oneNode))
	must(b, err)
	var tuned, kinds []float64
	for b.Loop() {
		tuned = append(tuned, timeBed(b, ours, firstPod))
		kinds = append(kinds, timePlainKind(b, untuned))
	}
	fmt.Printf("bed:        median %.1f s of %.1f\nplain kind: median %.1f s of %.1f\nratio:      %.2f\n",
		median(tuned), tuned, median(kinds), kinds, median(tuned)/median(kinds))
	b.ReportMetric(median(tuned)/median(kinds), "ratio")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkAPIBed times a bare API server from nothing until it is ready.
func BenchmarkAPIBed(b *testing.B) {
	for name, controllers := range map[string]bool{"bare": false, "with-controller-manager": true} {
		b.Run(name, func(b *testing.B) {
			_, api := prepareForBenchmark(b, bed.Spec{Kind: bed.API, Nodes: 1, ControllerManager: controllers})
			var times []float64
			for b.Loop() {
				times = append(times, timeBed(b, api, ""))
			}
			b.ReportMetric(median(times), "median-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func prepareForBenchmark(b *testing.B, spec bed.Spec) (*beds.Lab, proof.Blueprint) {
	lab, err := beds.Open(b.Context())
	must(b, err)
	b.Cleanup(func() {
		if err := lab.Close(b.Context()); err != nil {
			b.Error(err)
		}
	})
	blueprint, err := lab.Prepare(b.Context(), spec, nil, func(note string) { fmt.Println(note) })
	must(b, err)
	return lab, blueprint
}

// timePlainKind gives the seconds that kind takes from nothing to a first Ready pod, and removes its cluster.
func timePlainKind(b *testing.B, nodeImage string) float64 {
	ctx := b.Context()
	engine, engineErr := docker.Connect(ctx)
	home, homeErr := workspace.UserHome()
	must(b, errors.Join(engineErr, homeErr))
	run, err := home.Begin(ctx)
	must(b, err)
	set := &machines.Set{Engine: engine, Run: run, Kind: cluster.Kind{}, Spec: oneNode}
	set.Name, set.Labels = run.NewBed()
	defer func() { must(b, errors.Join(engine.RemoveBed(ctx, set.Name), run.End(), engine.Close())) }()

	began := time.Now()
	must(b, set.CreateNetwork(ctx))
	must(b, cluster.CreatePlain(ctx, set, nodeImage))
	_, err = set.Exec(ctx, "node1", firstPod, "")
	must(b, err)
	return time.Since(began).Seconds()
}

// timeBed gives the seconds from a bed's start to the end of a script on its first node, and removes the bed.
func timeBed(b *testing.B, blueprint proof.Blueprint, script string) float64 {
	began := time.Now()
	started, err := blueprint.Start(b.Context(), b.TempDir())
	must(b, err)
	if script != "" {
		_, err = bed.At(started).Root(b.Context(), "node1", script)
	}
	took := time.Since(began)
	must(b, errors.Join(err, started.Remove(b.Context())))
	return took.Seconds()
}

func must(b testing.TB, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
