package kubespray

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

// hostnamectl's call to hostnamed and hostnamed's call to polkit both end after 25 seconds, milliseconds apart.
// The first gives the report's text, but on busy cores the second can win and give "Method call timed out".
const patientHostnamed = `mkdir -p /etc/systemd/system/systemd-hostnamed.service.d
printf '[Service]\nEnvironment=SYSTEMD_BUS_TIMEOUT=300\n' >/etc/systemd/system/systemd-hostnamed.service.d/wait.conf
systemctl daemon-reload
systemctl restart systemd-hostnamed`

// BecomeUserHostname is the scenario become-user-hostname.
var BecomeUserHostname = scenario.Scenario{
	Name:    "become-user-hostname",
	Title:   "Kubespray times out setting the hostname when --become-user names the login user",
	Report:  becomeUserReport,
	Cause:   becomeUserCause + "hostnamectl asks polkit, which waits 25 seconds for a password that nobody types.",
	Project: "kubespray",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1, Files: spray.Files},

	Setup:   scenario.Steps(scenario.OnNodes(patientHostnamed), scenario.OnNodes("hostnamectl set-hostname localhost")),
	Trigger: becomeLoginUser,
	Action:  spray.Play{Ours: "hostname.yml"}.Run,
	Symptom: scenario.Logged("Could not set pretty hostname: Connection timed out"),
	Health: scenario.Health{
		Means: "the node has its inventory name, now and after a reboot, and root still cannot log in",
		Probe: scenario.All(
			scenario.NodesPrint("the running and the stored hostname", "hostname; hostnamectl --static", "node1\nnode1"),
			rootLoginOff,
		),
	},

	Fixes: becomeUserFixes,
	NonFixes: []scenario.NonFix{{
		Name:    "turn pipelining on",
		Apply:   scenario.Set("ansible_pipelining", "true"),
		Symptom: scenario.Logged("Could not set pretty hostname", "Interactive authentication required"),
	}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"Could not set pretty hostname: Connection timed out"}},
			{Line: []string{"Could not set pretty hostname: Interactive authentication required"}},
		},
		TellApart: "The task did not run as root. If it did, systemd-hostnamed cannot start, and its journal says why.",
	},
	Variables: []scenario.Variable{
		spray.Flags,
		{Name: "override_system_hostname", Help: "give each node its inventory name (default true)"},
		{Name: "ansible_pipelining", Help: "run modules without a terminal (default false here)"},
	},
	StandIns: []string{spray.StandIn, debianForRHEL, "systemd-hostnamed waits longer for polkit, so that hostnamectl always times out first."},
}
