// Package kubeadm holds the reports about clusters that kubeadm made.
package kubeadm

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	// An upgrade to the same version changes only what the stored configuration asks for.
	askForChange = `kubectl --namespace kube-system get configmap kubeadm-config --output json |
  jq '.data.ClusterConfiguration |= sub("\nscheduler:\n  extraArgs:\n"; "\nscheduler:\n  extraArgs:\n  - {name: v, value: \"2\"}\n")' |
  kubectl replace -f -`
	upgrade = `on node1 "kubeadm upgrade apply \$(cat /kind/version) --yes --force --certificate-renewal=true --etcd-upgrade=false \
  --ignore-preflight-errors=all $(vars get kubeadm_flags)"`
)

// ConfigFlagMix is the scenario kubeadm-config-flag-mix.
var ConfigFlagMix = scenario.Scenario{
	Name:   "kubeadm-config-flag-mix",
	Title:  "Kubespray's upgrade to Kubernetes 1.30 stops at kubeadm upgrade apply",
	Report: "https://github.com/kubernetes-sigs/kubespray/issues/11350",
	Cause: "Since 1.30, kubeadm upgrade refuses --config beside flags that the file could hold. Without the file it takes " +
		"the configuration that the cluster stores, so an upgrade no longer applies changes from the inventory.",
	Project: "kubeadm",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 1},

	Setup:   scenario.Run(askForChange),
	Trigger: scenario.Set("kubeadm_flags", "--config=/kind/kubeadm.conf"),
	Action:  scenario.Run(upgrade),
	Symptom: scenario.Logged("can not mix '--config' with arguments"),
	Health: scenario.Health{
		Means: "the upgrade has replaced the scheduler by one with the stored configuration",
		Probe: scenario.All(
			scenario.NodesPrint("schedulers with the new flag", "pgrep --count --full '^kube-scheduler .*--v=2' || true", "1"),
			kube.Pods{Namespace: "kube-system", Selector: "component=kube-scheduler"}.Running(1),
		),
		Within: time.Minute,
	},

	Fixes: []scenario.Fix{{Name: "drop --config", Source: scenario.Suggested, Apply: scenario.Run("vars unset kubeadm_flags")}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "The command is kubeadm upgrade. kubeadm init and join say the same, and there the cure is to move the flags into the file.",
	},
	Variables: []scenario.Variable{{Name: "kubeadm_flags", Help: "more arguments for kubeadm upgrade apply"}},
	StandIns:  []string{"A script runs Kubespray's command, on a kind cluster. The upgrade is to the same version, with one changed flag to show its work."},
}
