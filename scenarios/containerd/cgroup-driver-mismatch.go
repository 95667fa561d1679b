package containerd

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func kubeletDriver(driver string) scenario.Step {
	return scenario.OnNodes("sed -i 's/^cgroupDriver: .*/cgroupDriver: " + driver + "/' /kind/kubeadm.conf")
}

// CgroupDriverMismatch is the scenario cgroup-driver-mismatch.
var CgroupDriverMismatch = scenario.Scenario{
	Name:   "cgroup-driver-mismatch",
	Title:  "No pod starts where the kubelet and containerd use different cgroup drivers",
	Report: "https://github.com/kubernetes-sigs/kubespray/issues/8122",
	Cause: "A kubelet with the cgroupfs driver names a pod's cgroup by its path, and runc with SystemdCgroup wants a slice. " +
		"The control plane is pods too, so kubeadm init waits in vain.",
	Project: "containerd",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 1, OwnInit: true},

	Trigger: kubeletDriver("cgroupfs"),
	Action:  kube.Init,
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"expected cgroupsPath to be of format", "slice:prefix:name", "for systemd cgroups"}},
		In:        scenario.Journal("node1", "kubelet"),
		Lasts:     15 * time.Second,
	},
	Health: kube.Initialised,

	Fixes:    []scenario.Fix{{Name: "give the kubelet the systemd driver too", Source: scenario.Ours, Apply: kubeletDriver("systemd")}},
	NonFixes: []scenario.NonFix{{Name: "restart containerd, reset, and try again", Apply: scenario.OnNodes("systemctl restart containerd")}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "This cause is in the kubelet's log. From crictl runp, the same message means only that the pod's file names no slice as cgroup_parent.",
	},
	StandIns: []string{"kubeadm init runs on a kind node with kind's configuration, where the report has Kubespray run it."},
}
