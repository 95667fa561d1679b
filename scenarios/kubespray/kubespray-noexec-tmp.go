package kubespray

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

// NoexecTmp is the scenario kubespray-noexec-tmp. It takes no checkout, whose role downloads.
var NoexecTmp = scenario.Scenario{
	Name:    "kubespray-noexec-tmp",
	Title:   "Kubespray cannot run what it downloaded where /tmp is mounted noexec",
	Report:  "https://github.com/kubernetes-sigs/kubespray/pull/4064",
	Cause:   "Downloads go to /tmp/releases and were run from there, which a hardened host forbids whatever the file's mode.",
	Project: "kubespray",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1, Files: spray.Files},

	Trigger: scenario.OnNodes("mount -o remount,bind,noexec /tmp"),
	Action:  spray.Play{Ours: "releases.yml"}.Run,
	Symptom: scenario.Logged("[Errno 13] Permission denied: b'/tmp/releases/kubeadm'"),
	Health: scenario.Health{
		Means: "the downloaded program has run",
		Probe: scenario.NodesPrint("what it printed", "cat /var/lib/printed 2>&1 || true", "Linux"),
	},

	Fixes: []scenario.Fix{
		{Name: "move local_release_dir to /opt/releases", Source: scenario.Suggested, Apply: scenario.Set("local_release_dir", "/opt/releases")},
		{Name: "mount /tmp exec", Source: scenario.Ours, Apply: scenario.OnNodes("mount -o remount,bind,exec /tmp")},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"Permission denied: b'/tmp/releases/kubeadm"}},
			{Line: []string{"/tmp/releases/kubeadm: Permission denied"}},
		},
		TellApart: "`findmnt --target /tmp/releases` shows noexec. If not, look at the file's mode and at the folder's owner.",
	},
	Variables: []scenario.Variable{{Name: "local_release_dir", Help: "where downloads go (default /tmp/releases)"}, spray.Flags},
	StandIns:  []string{spray.StandIn, "The download is a copy of uname under kubeadm's name. The kernel refuses any program alike."},
}
