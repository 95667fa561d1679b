package containerd

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func sandboxImage(ref string) scenario.Step {
	return scenario.OnNodes(`sed -i 's|sandbox_image = .*|sandbox_image = "` + ref + `"|' /etc/containerd/config.toml; systemctl restart containerd`)
}

// The images are put under the mirror's names, as a pull from it would leave them.
const useMirror = `sed -i '/^kind: ClusterConfiguration/a imageRepository: localhost/mirror' /kind/kubeadm.conf
for ref in $(kubeadm config images list --kubernetes-version "$(cat /kind/version)"); do
  ctr --namespace k8s.io images tag "$ref" "localhost/mirror/${ref##*/}"
done`

// SandboxImageOffline is the scenario sandbox-image-offline.
var SandboxImageOffline = scenario.Scenario{
	Name:   "sandbox-image-offline",
	Title:  "kubeadm init hangs offline, because containerd wants a pause image of its own",
	Report: "https://github.com/kubernetes/kubeadm/issues/2851",
	Cause: "containerd takes the name of the sandbox image from its own configuration. kubeadm's image repository and " +
		"the images that it pulled ahead of time do not change that name.",
	Project: "containerd",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 1, OwnInit: true},

	Trigger: sandboxImage("127.0.0.1:5000/pause:3.6"),
	Action:  kube.Init,
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"failed to get sandbox image", "failed to pull image"}},
		In:        scenario.Journal("node1", "kubelet"),
		Lasts:     15 * time.Second,
	},
	Health: kube.Initialised,

	Fixes: []scenario.Fix{{
		Name: "set containerd's sandbox_image to one that the node can get", Source: scenario.Ours, Apply: sandboxImage("registry.k8s.io/pause:3.10"),
	}},
	NonFixes: []scenario.NonFix{{Name: "give kubeadm a mirror as its image repository", Apply: scenario.OnNodes(useMirror)}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "The image in the message is not the pause image of `kubeadm config images list`. If it is, the node cannot " +
			"reach that registry or log in to it, and the end of the message says why.",
	},
	StandIns: []string{
		"The registry that is out of reach is a closed port on the node, so that no outside name is looked up.",
		"kubeadm init runs on a kind node with kind's configuration, whose imageRepository stands for --image-repository.",
	},
}
