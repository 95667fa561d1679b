// Package containerd holds the reports about containerd and its configuration.
package containerd

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const runtimeReady = `{ crictl info 2>/dev/null || echo {}; } | jq '[.status.conditions[]? | select(.type == "RuntimeReady").status] == [true]'`

// CRIDisabled is the scenario containerd-cri-disabled.
var CRIDisabled = scenario.Scenario{
	Name:    "containerd-cri-disabled",
	Title:   "kubeadm finds no container runtime where containerd's CRI plugin is disabled",
	Report:  "https://github.com/containerd/containerd/issues/4581",
	Cause:   "Docker's containerd.io package ships a configuration that disables the plugin through which Kubernetes talks to containerd.",
	Project: "containerd",
	Bed: bed.Spec{Kind: bed.Hosts, Nodes: 1, Node: image.Image{
		Packages: []string{"containerd", "jq"}, Parts: []string{"containerd"}, Files: []image.File{kube.CRICtl},
		Script: "echo 'runtime-endpoint: unix:///run/containerd/containerd.sock' >/etc/crictl.yaml",
	}},

	Setup:   scenario.OnNodes("systemctl start containerd"),
	Trigger: scenario.OnNodes(`echo 'disabled_plugins = ["cri"]' >/etc/containerd/config.toml; systemctl restart containerd`),
	Action:  scenario.OnNodes("crictl --timeout 1m version"),
	Symptom: scenario.Logged("unknown service runtime.v1.RuntimeService"),
	Health: scenario.Health{
		Means:  "containerd reports over CRI that its runtime is ready",
		Probe:  scenario.NodesPrint("RuntimeReady", runtimeReady, "true"),
		Within: 20 * time.Second,
	},

	Fixes: []scenario.Fix{
		{
			Name: "delete config.toml, and restart containerd", Source: scenario.Confirmed,
			Apply: scenario.OnNodes("rm /etc/containerd/config.toml; systemctl restart containerd"),
		},
		{
			Name: "take cri out of disabled_plugins, and restart containerd", Source: scenario.Ours,
			Apply: scenario.OnNodes(`sed -i 's/"cri"//' /etc/containerd/config.toml; systemctl restart containerd`),
		},
	},
	NonFixes: []scenario.NonFix{{Name: "delete config.toml without a restart", Apply: scenario.OnNodes("rm /etc/containerd/config.toml")}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"unknown service runtime.v1.RuntimeService"}},
			{Line: []string{"unknown service runtime.v1alpha2.RuntimeService"}},
		},
		TellApart: "`ctr plugins ls` has no line for cri. If it has one that says error, the journal says what is wrong in the " +
			"configuration; if it says ok, the runtime and its client speak different versions of CRI.",
	},
	StandIns: []string{
		"crictl asks the runtime, as kubeadm's preflight had it do. The service is v1 now, and was v1alpha2 in the report.",
		"containerd is Debian's, and the scenario writes the line that Docker's package ships.",
	},
}
