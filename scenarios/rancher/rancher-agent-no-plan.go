// Package rancher holds the reports about Rancher's agents.
package rancher

import (
	"time"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

var systemAgent = &image.Module{
	Name: "system-agent", Pins: fixtures.FS,
	Stamp: []string{"github.com/rancher/system-agent/pkg/version.Version=v0.3.3"},
}

const (
	unit    = "rancher-system-agent"
	started = "Starting /v1, Kind=Secret controller"
	secret  = "kubectl --namespace fleet-default get secret machine-plan --output json"

	withholdPlan = `kubectl --namespace fleet-default patch secret machine-plan --type json --patch '[{"op": "remove", "path": "/data/plan"}]'
kubectl apply -f rancher/unavailable-api.yaml
kubectl wait --for condition=Available=False --timeout 5m apiservice/v3.management.cattle.io`

	checksum = `plan=$(` + secret + ` | jq -j '.data.plan // "" | @base64d' | sha256sum)
` + secret + ` | jq -r --arg plan "${plan%% *}" '.data["applied-checksum"] // "" | @base64d | if . == $plan then "that of the plan" else . end'`
)

var (
	journal   = scenario.Journal("node1", unit)
	heartbeat = journal.Containing("Processing secret machine-plan")
	noPlan    = scenario.Prints("the Secret has a plan", secret+` | jq '.data // {} | has("plan")'`, "false")
)

// AgentNoPlan is the scenario rancher-agent-no-plan.
var AgentNoPlan = scenario.Scenario{
	Name:   "rancher-agent-no-plan",
	Title:  "A node registered with Rancher never installs RKE2, and its agent's log just stops",
	Report: "https://github.com/rancher/rke2/issues/5188",
	Cause: "The agent is idle because Rancher has written no plan for it, and the discovery error beside it is harmless. " +
		"This proves only that the fault is not the agent's. Read in Rancher 2.7.5 and not run: no plan is written until " +
		"the etcd, control plane and worker roles are all registered, and the report shows only the first two.",
	Project: "rancher",
	Bed: bed.Spec{
		Kind: bed.API, Nodes: 1,
		Node:  image.Image{Files: []image.File{systemAgent.Program(".", "/usr/local/bin/"+unit)}},
		Files: []image.File{fixtures.File("rancher", bed.WorkDir+"/rancher")},
	},

	Setup:   scenario.Run("rancher/register && rancher/deliver-plan"),
	Trigger: scenario.Run(withholdPlan),
	Action:  scenario.OnNodes("systemctl start " + unit),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{started}, Absent: []string{"[Applyinator]"}},
		In:        journal,
		State: scenario.All(noPlan, scenario.NodesPrint("the agent also logged",
			"(journalctl --unit "+unit+` | grep -o "couldn't get resource list for management.cattle.io/v3" || true) | uniq`,
			"couldn't get resource list for management.cattle.io/v3")),
		Alive: heartbeat,
		Lasts: 16 * time.Second,
	},
	Health: scenario.Health{
		Means: "the agent runs a plan and reports its checksum",
		Probe: scenario.All(
			scenario.Prints("the applied checksum", checksum, "that of the plan"),
			scenario.NodesPrint("what the plan's instruction wrote", "cat /var/lib/rancher/plan-ran 2>&1 || true", "installed"),
		),
		Within: 40 * time.Second,
	},

	Fixes: []scenario.Fix{{Name: "have a plan delivered", Source: scenario.Ours, Apply: scenario.Run("rancher/deliver-plan")}},
	NonFixes: []scenario.NonFix{
		{Name: "restart the agent", Apply: scenario.OnNodes("systemctl restart " + unit)},
		{
			Name:  "cure the discovery error, and restart the agent",
			Apply: scenario.Steps(scenario.Run("kubectl delete -f rancher/unavailable-api.yaml"), scenario.OnNodes("systemctl restart "+unit)),
		},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{started}, With: []string{unit}, Without: []string{"[Applyinator]"}},
			{Line: []string{started}, With: []string{"Starting remote watch of plans"}, Without: []string{"[Applyinator]"}},
		},
		TellApart: "The machine's plan Secret in fleet-default has no key plan. An agent that restarts after it has applied " +
			"its plan is just as quiet, and healthy.",
	},
	StandIns: []string{
		"Rancher is a plain API server. The scenario registers the node and writes the plan, which runs one command and not RKE2's installer.",
		"An unavailable APIService gives the discovery error, and the agent logs at debug level.",
	},
}
