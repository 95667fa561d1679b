package kubernetes

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func apiServerFlags(flags string) scenario.Step {
	return scenario.OnNodes("sed -i 's/^FLAGS=.*/FLAGS=" + flags + "/' /etc/default/kube-apiserver")
}

// RemovedFlag is the scenario apiserver-removed-flag.
var RemovedFlag = scenario.Scenario{
	Name:       "apiserver-removed-flag",
	Title:      "The API server does not start after an upgrade to 1.33, for a flag that it had ignored",
	Report:     "https://github.com/clastix/cluster-api-control-plane-provider-kamaji/issues/199",
	Cause:      "Kubernetes 1.33 removed --cloud-provider from the API server. Templates for external cloud providers still set it.",
	Project:    "kubernetes",
	Bed:        bed.Spec{Kind: bed.API, Nodes: 1},
	Kubernetes: scenario.Versions{Since: "v1.33"},

	Trigger: apiServerFlags("--cloud-provider=external"),
	Action:  scenario.OnNodes("systemctl restart kube-apiserver"),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"unknown flag: --cloud-provider"}},
		In:        scenario.Journal("node1", "kube-apiserver"),
	},
	Health: scenario.Health{
		Means:  "the API server is ready",
		Probe:  scenario.Prints("/readyz", "kubectl get --raw /readyz 2>&1 || true", "ok"),
		Within: 30 * time.Second,
	},

	Fixes: []scenario.Fix{{Name: "drop the flag", Source: scenario.Suggested, Apply: apiServerFlags("")}},

	Diagnosis: scenario.Diagnosis{TellApart: "The message is the API server's. The kubelet and the controller manager still take the flag."},
	StandIns:  []string{"The API server is a systemd unit, where Kamaji runs it in a pod."},
}
