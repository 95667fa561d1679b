package kubernetes

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	// The application starts on the worker, and may move to the control plane.
	makeRoom = `kubectl rollout status deployment/web --timeout 5m
kubectl taint nodes --selector node-role.kubernetes.io/control-plane node-role.kubernetes.io/control-plane-`
	drain = `kubectl drain --selector '!node-role.kubernetes.io/control-plane' --ignore-daemonsets \
  --timeout $((15 * TIME_SCALE))s $(vars get drain_flags)`
	webNodes = `kubectl get pods --selector app=web --output json | jq -r '.items[].spec.nodeName | sub(".*-(?<role>worker|control-plane)$"; .role)?'`
)

// PDBBlocksDrain is the scenario pdb-blocks-drain.
var PDBBlocksDrain = scenario.Scenario{
	Name:    "pdb-blocks-drain",
	Title:   "An upgrade stops at a drain that a disruption budget never allows",
	Report:  "https://github.com/kubernetes-sigs/kubespray/issues/8093",
	Cause:   "A drain evicts, and an eviction respects budgets. One that wants all of an application's pods available can never be met.",
	Project: "kubernetes",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 2},

	Setup: scenario.Steps(kube.StartWeb, scenario.Run(makeRoom)),
	Trigger: scenario.Run("kubectl create poddisruptionbudget web --selector app=web --min-available 1\n" +
		"kubectl wait --for 'jsonpath={.status.currentHealthy}=1' --timeout 5m poddisruptionbudget/web"),
	Action:  scenario.Run(drain),
	Symptom: scenario.Logged("Cannot evict pod as it would violate the pod's disruption budget"),
	Health: scenario.Health{
		Means:  "the application has left the worker, and answers from the other node",
		Probe:  scenario.All(scenario.Prints("the application's node", webNodes, "control-plane"), kube.WebAnswers),
		Within: time.Minute,
	},

	Fixes: []scenario.Fix{
		{
			Name: "drain with --disable-eviction, which takes the application down for a moment", Source: scenario.Suggested,
			Apply: scenario.Set("drain_flags", "--disable-eviction"),
		},
		{
			Name: "have the budget allow one pod to be away", Source: scenario.Ours,
			Apply: scenario.Run(`kubectl patch poddisruptionbudget web --type merge --patch '{"spec": {"minAvailable": null, "maxUnavailable": 1}}'`),
		},
	},
	NonFixes: []scenario.NonFix{{Name: "drain with --force", Apply: scenario.Set("drain_flags", "--force")}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "`kubectl get pdb -A` shows no allowed disruptions although all the pods are Ready. A drain that prints this " +
			"and then ends well was only waiting for a replacement.",
	},
	Variables: []scenario.Variable{{Name: "drain_flags", Help: "more arguments for kubectl drain"}},
	StandIns:  []string{"A script runs the drain that Kubespray would, and gives up after 15 seconds. The application is a web server of ours."},
}
