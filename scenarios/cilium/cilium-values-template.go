package cilium

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

var renderValues = spray.Play{Ours: "cilium-values.yml", Theirs: "/work/playbooks/checkout-cilium-values.yml --tags values"}

const (
	renderChart = "helm template cilium chart --namespace kube-system --kube-version 1.32.5 --values cilium-values.yaml >manifests.yaml"

	encryption = `asked=$(vars get cilium_encryption_enabled)
if ! grep -qs 'name: cilium-config' manifests.yaml; then echo "no configuration"; exit; fi
got=$(sed -n 's/^ *enable-wireguard: "\(.*\)"/\1/p' manifests.yaml)
if [ "${got:-false}" = "${asked:-false}" ]; then echo "as asked"; else echo "WireGuard: ${got:-false}"; fi`

	unindentTags = `for template in playbooks/cilium-values.yaml.j2 kubespray/roles/network_plugin/cilium/templates/values.yaml.j2; do
  if [ -e $template ]; then sed -i 's/^ *{%/{%/' $template; fi
done`
)

// ValuesTemplate is the scenario cilium-values-template.
var ValuesTemplate = scenario.Scenario{
	Name:   "cilium-values-template",
	Title:  "Kubespray writes Cilium's values as invalid YAML once encryption is on",
	Report: "https://github.com/kubernetes-sigs/kubespray/pull/12280",
	Cause: "The template's Jinja tags are indented. Ansible drops the line end after a tag but keeps the spaces before it, " +
		"which pushes the next key too far in.",
	Project: "cilium",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1, Console: helmConsole, Files: files},

	Trigger: scenario.Steps(scenario.Set("cilium_encryption_enabled", "true"), scenario.Set("cilium_encryption_type", "wireguard")),
	Action:  scenario.Steps(renderValues.Run, scenario.Run(renderChart)),
	Symptom: scenario.Logged("cilium-values.yaml", "error converting YAML to JSON", "mapping values are not allowed in this context"),
	Health: scenario.Health{
		Means: "the chart renders, with WireGuard on exactly if it was asked for",
		Probe: scenario.Prints("encryption in the rendered chart", encryption, "as asked"),
	},

	Fixes: []scenario.Fix{{Name: "unindent the template's tags", Source: scenario.Suggested, Apply: scenario.Run(unindentTags)}},

	Variables: []scenario.Variable{
		{Name: "cilium_encryption_enabled", Help: "encrypt the traffic between nodes (default false)"},
		spray.Flags,
	},
	Components: renderValues.Components(),
	StandIns:   []string{spray.StandIn, "Helm renders the chart and no cluster runs it, where Kubespray has the cilium command install it."},
}
