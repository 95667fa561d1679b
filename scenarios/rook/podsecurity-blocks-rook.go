package rook

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func enforce(level string) scenario.Step {
	return scenario.Run("kubectl label --overwrite namespace rook-ceph pod-security.kubernetes.io/enforce=" + level)
}

const refusals = kubectl + `get replicasets --output json | jq -r '.items[].status.conditions[]? | select(.type == "ReplicaFailure").message'`

// PodSecurityBlocks is the scenario podsecurity-blocks-rook.
var PodSecurityBlocks = scenario.Scenario{
	Name:   "podsecurity-blocks-rook",
	Title:  "Rook makes no monitor where Pod Security enforces the baseline",
	Report: "https://github.com/rook/rook/issues/11755",
	Cause: "Ceph's daemons keep their data in hostPath volumes, which the baseline forbids. The operator runs and its " +
		"Deployments are accepted, so the refusal shows only on their ReplicaSets.",
	Project: "rook",
	Bed:     cluster,

	Setup:   scenario.Run("rook/install"),
	Trigger: enforce("baseline"),
	Action:  scenario.Run("kubectl apply -f rook/cluster.yaml"),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{`pods "rook-ceph-`, `is forbidden: violates PodSecurity "baseline:latest"`, "hostPath volumes"}},
		In:        kube.Status(refusals),
		Lasts:     10 * time.Second,
	},
	Health: scenario.Health{Means: "the real ceph-mon has quorum", Probe: scenario.All(monitor.Running(1), hasQuorum), Within: 3 * time.Minute},

	Fixes: []scenario.Fix{{Name: "label the namespace privileged", Source: scenario.Ours, Apply: enforce("privileged")}},

	Diagnosis: scenario.Diagnosis{Clues: []scenario.Clue{{Line: []string{`pods "rook-ceph-`, "is forbidden: violates PodSecurity"}}}},
	StandIns:  []string{"The baseline is a label on the namespace, where a hardened cluster has it as its default.", smallCluster, withoutHints},
}
