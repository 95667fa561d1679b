package containerd

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// A network add-on puts its plugin in /opt/cni/bin, and names it in the configuration.
const installPlugin = `cp /usr/lib/cni/ptp /opt/cni/bin/add-on
sed 's/"ptp"/"add-on"/' /etc/cni/net.d/10-bed.conflist >/etc/cni/partial
mv /etc/cni/partial /etc/cni/net.d/10-bed.conflist`

func binDir(dir string) scenario.Step {
	return scenario.On("node2", `sed -i 's|bin_dir = .*|bin_dir = "`+dir+`"|' /etc/containerd/config.toml; systemctl restart containerd`)
}

// CNIBinDirMismatch is the scenario cni-bin-dir-mismatch.
var CNIBinDirMismatch = scenario.Scenario{
	Name:   "cni-bin-dir-mismatch",
	Title:  "Pods stay in ContainerCreating where containerd looks for CNI plugins in another folder",
	Report: "https://github.com/projectcalico/calico/issues/9336",
	Cause: "A distribution's containerd looks in the folder of its own CNI package, and network add-ons install to /opt/cni/bin. " +
		"The node is Ready all the same, since its network has a configuration.",
	Project: "containerd",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 2},

	Setup:   scenario.On("node2", installPlugin),
	Trigger: binDir("/usr/lib/cni"),
	Action:  kube.StartWeb,
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"failed to find plugin", "in path ["}},
		In:        kube.Web.Warnings(),
		Lasts:     10 * time.Second,
	},
	Health: scenario.Health{Means: "a new pod on that node answers over the pod network", Probe: kube.WebAnswers, Within: time.Minute},

	Fixes: []scenario.Fix{
		{Name: "set containerd's bin_dir to /opt/cni/bin", Source: scenario.Ours, Apply: binDir("/opt/cni/bin")},
		{Name: "link the plugin into containerd's folder", Source: scenario.Ours, Apply: scenario.On("node2", "ln -s /opt/cni/bin/add-on /usr/lib/cni/")},
	},
	NonFixes: []scenario.NonFix{{Name: "restart containerd and the kubelet", Apply: scenario.On("node2", "systemctl restart containerd kubelet")}},

	Diagnosis: scenario.Diagnosis{
		Clues:     []scenario.Clue{{Line: []string{"failed to find plugin", "in path [/usr/"}}},
		TellApart: "The plugin is in /opt/cni/bin on that node. If it is not there either, the add-on's installer has not run.",
	},
	StandIns: []string{"Calico is the ptp plugin under another name. containerd's folder is Debian's /usr/lib/cni, and was /usr/libexec/cni in the report."},
}
