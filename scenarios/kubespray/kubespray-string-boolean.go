package kubespray

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

func fallbackAs(argument string) scenario.Step {
	return scenario.Set(spray.Flags.Name, "'-e "+argument+"'")
}

// StringBoolean is the scenario kubespray-string-boolean. It takes no checkout, whose task drains a live cluster.
var StringBoolean = scenario.Scenario{
	Name:    "kubespray-string-boolean",
	Title:   "Kubespray on Ansible 12 refuses a boolean given as -e name=true",
	Report:  "https://github.com/kubernetes-sigs/kubespray/issues/13524",
	Cause:   "-e name=value has always passed a string. Since ansible-core 2.19 a condition must be a real boolean.",
	Project: "kubespray",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1, Files: spray.Files},

	Setup:   scenario.Set("drain_fallback_enabled", "true"),
	Trigger: scenario.Steps(scenario.Run("vars unset drain_fallback_enabled"), fallbackAs("drain_fallback_enabled=true")),
	Action:  spray.Play{Ours: "drain.yml"}.Run,
	Symptom: scenario.Logged("was derived from value of type 'str' at", "CLI option '-e'", "Conditionals must have a boolean result"),
	Health: scenario.Health{
		Means: "the task that the variable turns on has run",
		Probe: scenario.NodesPrint("the kind of drain", "cat /var/lib/drain 2>&1 || true", "fallback"),
	},

	Fixes: []scenario.Fix{
		{Name: "pass it as JSON", Source: scenario.Suggested, Apply: fallbackAs(`{"drain_fallback_enabled":true}`)},
		{
			Name: "allow broken conditionals for now", Source: scenario.Ours,
			Apply: scenario.Run("sed -i '/^.defaults/a allow_broken_conditionals = True' /etc/ansible/ansible.cfg"),
		},
	},
	NonFixes: []scenario.NonFix{{Name: "spell it True", Apply: fallbackAs("drain_fallback_enabled=True")}},

	Variables: []scenario.Variable{spray.Flags},
	StandIns:  []string{spray.StandIn, "The task writes a file where Kubespray's drains a node."},
}
