//go:build docker

// Package faults does to a run what a bad night does, and checks what it says and leaves.
package faults

import (
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// victimVariable makes this test binary a suite of scenarios that never end by themselves.
const victimVariable = "KUBEREPRO_TEST_VICTIM"

const endless = "sleep 600"

func victim(name string, spec bed.Spec) scenario.Scenario {
	nothing := scenario.Run("true")
	return scenario.Scenario{
		Name: name, Title: "waits", Report: "none", Cause: "none", Bed: spec,
		Trigger: nothing, Action: scenario.Run("ssh node1 " + endless),
		// Were a dead node taken for a finding, its SSH error would be this symptom.
		Symptom: scenario.Logged("node1"),
		Health:  scenario.Health{Means: "never", Probe: scenario.Prints("nothing", "true", "something")},
		Fixes:   []scenario.Fix{{Name: "none", Source: scenario.Ours, Apply: nothing}},
	}
}

// finishes is the one scenario that has its verdict at once.
const finishes = "finishes"

var victims = harness.NewSuite(
	victim("endless-build", bed.Spec{Kind: bed.Hosts, Nodes: 1, Node: image.Image{Script: endless}}),
	victim("hosts", bed.Spec{Kind: bed.Hosts, Nodes: 1}),
	victim("other-hosts", bed.Spec{Kind: bed.Hosts, Nodes: 1}),
	scenario.Scenario{Name: finishes, Bed: bed.Spec{Kind: bed.API}, Kubernetes: scenario.Versions{Since: "v1.99"}},
	victim("cluster", bed.Spec{Kind: bed.Cluster, Nodes: 1}),
)

func TestMain(m *testing.M) {
	if os.Getenv(victimVariable) != "" {
		os.Exit(victims.Main(m))
	}
	// A child inherits that a signal is ignored, as under nohup, but not that it is caught.
	for _, sent := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(sent) {
			signal.Notify(make(chan os.Signal, 1), sent)
		}
	}
	os.Exit(m.Run())
}

func TestVictim(t *testing.T) {
	if os.Getenv(victimVariable) == "" {
		t.Skip("runs only as the other tests' child")
	}
	victims.Run(t)
}
