package kubespray

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

var directories = spray.Play{Ours: "directories.yml", Theirs: "cluster.yml --tags kube-controller-manager"}

// What both failures of this report share.
const (
	becomeUserReport = "https://github.com/kubernetes-sigs/kubespray/issues/12055"
	becomeUserCause  = "With --become-user set to the login user, Ansible does not call sudo at all, so "
	debianForRHEL    = "The nodes run Debian, where the report had RHEL 9."
)

var (
	becomeLoginUser = scenario.Set(spray.Flags.Name, "--become-user="+bed.User)
	becomeUserFixes = []scenario.Fix{
		{Name: "drop --become-user", Source: scenario.Suggested, Apply: scenario.Set(spray.Flags.Name, `""`)},
		{Name: "pass --become-user=root", Source: scenario.Suggested, Apply: scenario.Set(spray.Flags.Name, "--become-user=root")},
	}
	rootLoginOff = scenario.NodesPrint("root's SSH login", "sshd -T | sed -n 's/^permitrootlogin //p'", "no")
)

// BecomeUser is the scenario become-user.
var BecomeUser = scenario.Scenario{
	Name:    "become-user",
	Title:   "Kubespray cannot create /etc/kubernetes when --become-user names the login user",
	Report:  becomeUserReport,
	Cause:   becomeUserCause + "tasks that need root run without it.",
	Project: "kubespray",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1, Files: spray.Files},

	Setup:   spray.AddKubeUser,
	Trigger: becomeLoginUser,
	Action:  directories.Run,
	Symptom: scenario.Logged("There was an issue creating /etc/kubernetes as requested", "[Errno 13] Permission denied"),
	Health: scenario.Health{
		Means: "Kubernetes' folders belong to kube with mode 0755, and root still cannot log in",
		Probe: scenario.All(
			scenario.NodesPrint("the four folders", `(stat -c '%U %a' /etc/kubernetes{,/manifests} /usr/local/bin/kubernetes-scripts \
  /usr/libexec/kubernetes/kubelet-plugins/volume/exec 2>&1 || true) | uniq`, "kube 755"),
			rootLoginOff,
		),
	},

	Fixes: becomeUserFixes,

	Diagnosis: scenario.Diagnosis{
		TellApart: "The command line has --become-user, or the inventory ansible_become_user. Leaving out --become gives the same message.",
	},
	Variables:  []scenario.Variable{spray.Flags},
	Components: directories.Components(),
	StandIns:   []string{spray.StandIn, debianForRHEL, "The user kube exists beforehand."},
}
