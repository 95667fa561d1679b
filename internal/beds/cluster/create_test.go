package cluster

import (
	"maps"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestAGateIsLeftOutOnlyWhereItWasRemoved(t *testing.T) {
	gates := map[string]bool{"SchedulerQueueingHints": false, "Other": true}
	for version, want := range map[string]map[string]bool{"1.32": maps.Clone(gates), "1.37": {"Other": true}} {
		got := clusterConfig(bed.Spec{Kind: bed.Cluster, Nodes: 1, Kubernetes: version, FeatureGates: gates}).FeatureGates
		if !maps.Equal(got, want) || len(gates) != 2 {
			t.Errorf("%s gets the gates %v, want %v; the scenario's are now %v", version, got, want, gates)
		}
	}
}

func TestKubeadmsReasonOutlastsItsStackTrace(t *testing.T) {
	const reason = "context deadline exceeded\ncould not initialize a Kubernetes cluster\n"
	const frames = "github.com/spf13/cobra.(*Command).Execute\n\tgithub.com/spf13/cobra@v1.8.1/command.go:1041\n" +
		"runtime.goexit\n\truntime/asm_amd64.s:1771\n"
	const advice = "This error is likely caused by:\n\t- The kubelet is not running"
	if got := command.Tail(withoutStackTrace(reason + strings.Repeat(frames, 20) + advice)); got != reason+advice {
		t.Errorf("got %q", got)
	}
}
