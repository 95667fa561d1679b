package kubespray

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

// PreflightMissingPing is the scenario preflight-missing-ping. It takes no checkout: the real cure belongs in
// the role that installs packages, which cannot run without a mirror, so a mended tree would look broken.
var PreflightMissingPing = scenario.Scenario{
	Name:    "preflight-missing-ping",
	Title:   "Kubespray's preflight fails on a minimal image that has no ping",
	Report:  "https://github.com/kubernetes-sigs/kubespray/issues/12276",
	Cause:   "The preflight runs ping on each node to check its access address, and a minimal cloud image does not have it.",
	Project: "kubespray",
	Bed: bed.Spec{
		Kind: bed.Hosts, Nodes: 1, Files: spray.Files,
		Node: image.Image{Packages: []string{"iputils-ping"}, Script: "cd /var/cache; apt-get update -qq; apt-get download iputils-ping"},
	},

	Trigger: scenario.OnNodes("dpkg --purge iputils-ping"),
	Action:  spray.Play{Ours: "preflight.yml"}.Run,
	Symptom: scenario.Logged("[Errno 2] No such file or directory: b'ping'"),
	Health: scenario.Health{
		Means: "the deployment gets past its preflight",
		Probe: scenario.NodesPrint("the later work", "stat -c %F /etc/kubernetes 2>&1 || true", "directory"),
	},

	Fixes: []scenario.Fix{
		{Name: "install iputils-ping first", Source: scenario.Confirmed, Apply: scenario.OnNodes("dpkg --install /var/cache/iputils-ping_*.deb")},
		{Name: "skip the check", Source: scenario.Ours, Apply: scenario.Set("ping_access_ip", "false")},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"[Errno 2] No such file or directory: b'ping'"}},
			{Line: []string{"[Errno 2] No such file or directory: 'ping'"}},
		},
	},
	Variables: []scenario.Variable{{Name: "ping_access_ip", Help: "check each node's address with ping (default true)"}, spray.Flags},
	StandIns: []string{
		spray.StandIn,
		"Ubuntu Minimal is Debian without iputils-ping. A bed has no mirror, so the package waits in /var/cache.",
	},
}
