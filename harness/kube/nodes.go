package kube

import (
	"maps"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// QuickRestarts has a cluster's kubelets try a failed container again within 2 seconds. They would otherwise wait
// up to five minutes after its cure.
func QuickRestarts(spec bed.Spec) bed.Spec {
	gates := map[string]bool{"KubeletCrashLoopBackOffMax": true}
	maps.Copy(gates, spec.FeatureGates)
	spec.FeatureGates = gates
	spec.KubeadmPatches = slices.Concat(spec.KubeadmPatches, []string{"kind: KubeletConfiguration\ncrashLoopBackOff: {maxContainerRestartPeriod: 2s}"})
	return spec
}

// Init is the action of a bed with OwnInit. It resets what an earlier attempt left, and starts kubeadm init as the
// unit kubeadm-init, since one that fails says so only after four minutes.
var Init = scenario.On("node1", fixtures.Text("tools/start-init.sh"))

// Initialised is the health that Init should lead to.
var Initialised = scenario.Health{
	Means: "kubeadm init has ended well, and the API server is ready",
	Probe: scenario.All(
		scenario.NodesPrint("kubeadm init", "systemctl show kubeadm-init --property SubState --value", "exited"),
		scenario.NodesPrint("the API server", "kubectl --kubeconfig /etc/kubernetes/admin.conf get --raw /readyz 2>&1 || true", "ok"),
	),
	Within: 2 * time.Minute,
}
