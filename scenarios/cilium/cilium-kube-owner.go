package cilium

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

var cniOwner = spray.Play{
	Ours:   "cni-owner.yml",
	Theirs: "/work/playbooks/checkout-cni-owner.yml --tags preinstall -e kube_network_plugin=cilium",
}

// deniedCopy is an init container that keeps failing to copy a program to the node.
func deniedCopy(container, path string) scenario.Symptom {
	return scenario.Symptom{
		Signature: scenario.Signature{Line: []string{container, "cp: cannot create regular file '" + path + "': Permission denied"}},
		In:        agents.Crashes(),
		Lasts:     15 * time.Second,
	}
}

// KubeOwner is the scenario cilium-kube-owner.
var KubeOwner = scenario.Scenario{
	Name:   "cilium-kube-owner",
	Title:  "Cilium's agents never start where Kubespray gives /opt/cni/bin to the user kube",
	Report: "https://github.com/kubernetes-sigs/kubespray/issues/12276",
	Cause: "Cilium's init containers run as root without DAC_OVERRIDE, so they cannot copy their programs into a folder " +
		"that another user owns. The playbook is green and the nodes stay NotReady.",
	Project: "cilium",
	Bed:     cluster(2),

	Setup: scenario.Steps(spray.AddKubeUser, scenario.Set("kube_owner", "root"), scenario.Run("kubectl apply -f cilium/peers.yaml")),
	// The trigger is Kubespray's default, so a checkout that changes the default is judged by its own.
	Trigger: scenario.Run("vars unset kube_owner"),
	Action:  scenario.Steps(cniOwner.Run, scenario.Run("helm upgrade --install"+release)),
	Symptom: deniedCopy("mount-cgroup", "/hostbin/cilium-mount"),
	Health: scenario.Health{
		Means: "agents and nodes are Ready, and a pod under Cilium reaches one on the other node and resolves a Service",
		Probe: scenario.All(
			agents.Ready(2),
			kube.Pods{Namespace: "default", Selector: "app=peer"}.Ready(2),
			scenario.Prints("the nodes' Ready conditions",
				`kubectl get nodes -o 'jsonpath={.items[*].status.conditions[?(@.type=="Ready")].status}'`, "True True"),
			scenario.Prints("the pods' CiliumEndpoints", "kubectl get ciliumendpoints -o 'jsonpath={.items[*].status.state}'", "ready ready"),
			scenario.Prints("from pod to pod", "cilium/reach-peer", "the other node answers\nthe Service's name resolves"),
		),
		Within: 3 * time.Minute,
	},

	Fixes: []scenario.Fix{
		{Name: "set kube_owner to root", Source: scenario.Suggested, Apply: scenario.Set("kube_owner", "root")},
		{Name: "set cni_bin_owner to root", Source: scenario.Ours, Apply: scenario.Set("cni_bin_owner", "root")},
		{Name: "run Cilium privileged", Source: scenario.Ours, Apply: scenario.Set("securityContext.privileged", "true")},
	},
	NonFixes: []scenario.NonFix{
		{
			Name:    "turn off the cgroup mount",
			Apply:   scenario.Set("cgroup.autoMount.enabled", "false"),
			Symptom: deniedCopy("apply-sysctl-overwrites", "/hostbin/cilium-sysctlfix"),
		},
		{
			Name:    "turn off the cgroup mount and the sysctl fix",
			Apply:   scenario.Steps(scenario.Set("cgroup.autoMount.enabled", "false"), scenario.Set("sysctlfix.enabled", "false")),
			Symptom: deniedCopy("install-cni-binaries", "/host/opt/cni/bin/.cilium-cni.new"),
		},
		{
			// Agents that start between the chown and the playbook stay up, and fail at their next start.
			Name: "chown by hand, which lasts until the playbook runs and the agents restart",
			Apply: scenario.Steps(scenario.OnNodes("chown -R root /opt/cni/bin"), cniOwner.Run,
				scenario.Run("kubectl --namespace kube-system delete pods --selector k8s-app=cilium")),
		},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"cannot create regular file '/hostbin/cilium-*': Permission denied"}},
			{Line: []string{"cannot create regular file '/host/opt/cni/bin/.cilium-cni.new': Permission denied"}},
		},
		TellApart: "`ls -ld /opt/cni/bin` on the node shows another owner than root. If it shows root, look for a denial by SELinux.",
	},
	Variables: []scenario.Variable{
		{Name: "kube_owner", Help: "Kubespray: the owner of Kubernetes' folders (default kube)"},
		{Name: "cni_bin_owner", Help: "Kubespray: the owner of /opt/cni/bin (default kube_owner)"},
		{Name: "securityContext.privileged", Help: "chart: run Cilium's containers privileged (default false)"},
		{Name: "cgroup.autoMount.enabled", Help: "chart: run the init container mount-cgroup (default true)"},
		{Name: "sysctlfix.enabled", Help: "chart: run the init container apply-sysctl-overwrites (default true)"},
		spray.Flags,
	},
	Components: cniOwner.Components(),
	StandIns:   []string{spray.StandIn, "kind makes the cluster. " + helmForCLI, reducedAgent},
}
