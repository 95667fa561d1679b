// Package cilium holds the reports about installing Cilium.
package cilium

import (
	"slices"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

var module = &image.Module{
	Name: "cilium", Pins: fixtures.FS,
	Tags: []string{"osusergo", "ipam_provider_operator"},
	// Module proxies do not all serve Cilium's fork of it, and the agent builds without.
	IgnoreReplace: []string{"k8s.io/apimachinery"},
}

// The agent compiles its BPF programs when it starts.
var runtime = &image.Image{
	Name: "cilium-runtime", From: image.Debian,
	Packages: []string{"iproute2", "iptables", "ipset", "kmod", "mount", "clang"},
}

var images = []image.Pod{
	{
		Ref: "localhost/cilium/cilium:bed", Component: "cilium", Root: runtime,
		Files: []image.File{
			module.Program("daemon", "/usr/bin/cilium-agent"),
			module.Program("cilium-dbg", "/usr/bin/cilium-dbg"),
			module.Program("cilium-health", "/usr/bin/cilium-health"),
			module.Program("cilium-health/responder", "/usr/bin/cilium-health-responder"),
			module.Program("tools/mount", "/usr/bin/cilium-mount"),
			module.Program("tools/sysctlfix", "/usr/bin/cilium-sysctlfix"),
			module.Program("plugins/cilium-cni", "/opt/cni/bin/cilium-cni"),
			module.File("bpf", "/var/lib/cilium/bpf"),
			module.File("images/cilium/init-container.sh", "/init-container.sh"),
			module.File("plugins/cilium-cni/install-plugin.sh", "/install-plugin.sh"),
			module.File("plugins/cilium-cni/cni-uninstall.sh", "/cni-uninstall.sh"),
		},
	},
	{
		Ref: "localhost/cilium/operator-generic:bed", Component: "cilium-operator", Root: runtime,
		Files: []image.File{module.Program("operator", "/usr/bin/cilium-operator-generic")},
	},
}

var (
	helmConsole = image.Image{Files: []image.File{kube.Helm}}
	files       = slices.Concat(spray.Files, []image.File{
		fixtures.File("cilium", bed.WorkDir+"/cilium"),
		module.File("install/kubernetes/cilium", bed.WorkDir+"/chart"),
	})
	agents   = kube.Pods{Namespace: "kube-system", Selector: "k8s-app=cilium"}
	deployed = scenario.Prints("the release", "helm list --all --namespace kube-system --output json | jq -r '.[].status'", "deployed")
)

// cluster has Cilium's images, and its chart in /work/chart.
func cluster(nodes int) bed.Spec {
	return kube.QuickRestarts(bed.Spec{
		Kind: bed.Cluster, Nodes: nodes, OwnCNI: true,
		Node: image.Image{Pods: images}, Console: helmConsole, Files: files,
	})
}

// release holds the arguments of helm install and upgrade. The chart ignores the variables that are Ansible's.
const release = ` cilium chart --namespace kube-system --values cilium/values.yaml --values vars.yaml \
  --set k8sServiceHost="$(getent ahostsv4 node1 | sed -n '1s/ .*//p')" --set k8sServicePort=6443`

const (
	helmForCLI   = "Helm installs the chart, where Kubespray has the cilium command do so with Helm's library."
	reducedAgent = "Cilium is newer than the report's 1.17.3, and runs without Envoy, Hubble, SYS_MODULE and SYS_RESOURCE. " +
		"The kubelet restarts a failed container within 2 seconds."
)
