package cilium

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	// Kubespray 2.27 applied manifests of its own, which bore none of Helm's marks.
	applyManifests = "helm template --validate" + release + ` | sed '/app.kubernetes.io.managed-by/d' >old.yaml
kubectl apply -f old.yaml`
	owner = `kubectl --namespace kube-system get daemonset cilium --ignore-not-found --output 'jsonpath={.metadata.annotations.meta\.helm\.sh/release-name}'`
)

// HelmOwnership is the scenario cilium-helm-ownership.
var HelmOwnership = scenario.Scenario{
	Name:    "cilium-helm-ownership",
	Title:   "An upgrade to Kubespray 2.28 cannot install Cilium over the one that 2.27 applied",
	Report:  "https://github.com/kubernetes-sigs/kubespray/issues/12252",
	Cause:   "Kubespray 2.28 installs Cilium through Helm, which will not take over objects that lack its label and annotations.",
	Project: "cilium",
	Bed:     bed.Spec{Kind: bed.API, Nodes: 1, ControllerManager: true, Console: helmConsole, Files: files},

	Trigger: scenario.Run(applyManifests),
	Action:  scenario.Run("helm upgrade --install" + release + " $(vars get helm_flags)"),
	Symptom: scenario.Logged("cilium", "exists and cannot be imported into the current release: invalid ownership metadata"),
	Health: scenario.Health{
		Means: "the release is deployed, and owns the agents' DaemonSet",
		Probe: scenario.All(deployed, scenario.Prints("the DaemonSet's release", owner, "cilium")),
	},

	Fixes: []scenario.Fix{
		{Name: "remove the old resources, which takes the network down", Source: scenario.Suggested, Apply: scenario.Run("kubectl delete -f old.yaml")},
		{Name: "have Helm 3.17 take ownership", Source: scenario.Ours, Apply: scenario.Set("helm_flags", "--take-ownership")},
	},
	NonFixes: []scenario.NonFix{{Name: "install with --force", Apply: scenario.Set("helm_flags", "--force")}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "The message says that the keys are missing. If it says that they must equal another value, another release owns the object.",
	},
	Variables: []scenario.Variable{{Name: "helm_flags", Help: "more arguments for helm upgrade --install"}},
	StandIns: []string{
		helmForCLI,
		"The old manifests are the chart's, without Helm's marks. The bed is a bare API server, so no agent runs, and traffic is not checked.",
	},
}
