//go:build docker

// Package deploy times a checkout's whole cluster.yml.
package deploy

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios"
)

// BenchmarkClusterYml runs the play as beds do and as plain ansible-playbook does, each on a new bed.
func BenchmarkClusterYml(b *testing.B) {
	base := strings.Fields(os.Getenv("KUBEREPRO_MAKE_BASE"))
	if len(base) == 0 {
		b.Skip("it needs a checkout: make bench BASE=kubespray=DIR")
	}
	b.Chdir("../..") // where make's paths start
	for b.Loop() {
		tuned, ourCounts := timePlay(b, base, "play cluster.yml")
		plain, plainCounts := timePlay(b, base, "on node1 'rm -r /run/compiled'; PLAIN=1 play cluster.yml")
		fmt.Printf("bed:   %.0f s, %s\nplain: %.0f s, %s\n", tuned, ourCounts, plain, plainCounts)
		if ourCounts != plainCounts {
			b.Error("the tunings have changed what the tasks do")
		}
		b.ReportMetric(tuned/plain, "ratio")
	}
	b.ReportMetric(0, "ns/op")
}

var recap = regexp.MustCompile(`(?m)^node1 +: (ok=.*)`)

// timePlay gives a play's seconds and its counts of tasks, if it leaves a working cluster.
func timePlay(b *testing.B, base []string, script string) (seconds float64, counts string) {
	all := scenarios.Catalog()
	s := all[slices.IndexFunc(all, func(s scenario.Scenario) bool { return s.Name == "kubespray-cluster" })]
	var printed string
	s.Action = scenario.Steps(func(ctx context.Context, machines *bed.Bed) (err error) {
		began := time.Now()
		printed, err = machines.Run(ctx, script)
		seconds = time.Since(began).Seconds()
		return err
	}, scenario.Run("connect"))
	if r := harness.Prove(b.Context(), s, harness.Options{Base: base, Out: "_artifacts/bench"}); r.Verdict != result.Proven {
		b.Fatalf("%s: %s", r.Verdict, r.Message)
	}
	found := recap.FindStringSubmatch(printed)
	if found == nil {
		b.Fatal("the play printed no recap for node1; see _artifacts/bench")
	}
	return seconds, strings.Join(strings.Fields(found[1]), " ")
}
