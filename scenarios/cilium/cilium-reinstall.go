package cilium

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// The setting marks this run, so that health can tell its release from an earlier one.
const deploy = `action=install
if [ "$(vars get upgrade_existing)" = true ] && helm status cilium --namespace kube-system >/dev/null; then action=upgrade; fi
helm $action` + release + ` --set-string podLabels.run=latest`

// Reinstall is the scenario cilium-reinstall. It takes no Kubespray checkout, whose role downloads the cilium command.
var Reinstall = scenario.Scenario{
	Name:    "cilium-reinstall",
	Title:   "A second Kubespray run fails because Cilium is installed already",
	Report:  "https://github.com/kubernetes-sigs/kubespray/issues/12276",
	Cause:   "Kubespray 2.28.0 runs an install every time, and Helm refuses to install a release that exists (mended by kubespray#12254).",
	Project: "cilium",
	Bed:     cluster(1),

	Trigger: scenario.Run("helm install" + release),
	Action:  scenario.Run(deploy),
	Symptom: scenario.Logged("cannot re-use a name that is still in use"),
	Health: scenario.Health{
		Means: "the release is deployed, and an agent with the latest run's values is Ready",
		Probe: scenario.All(
			deployed,
			kube.Pods{Namespace: agents.Namespace, Selector: agents.Selector + ",run=latest"}.Ready(1),
		),
		Within: 3 * time.Minute,
	},

	Fixes: []scenario.Fix{{Name: "upgrade when the release exists", Source: scenario.Suggested, Apply: scenario.Set("upgrade_existing", "true")}},

	Diagnosis: scenario.Diagnosis{Clues: []scenario.Clue{{Line: []string{"cannot re-use a name that is still in use"}, With: []string{"cilium"}}}},
	Variables: []scenario.Variable{{Name: "upgrade_existing", Help: "upgrade a release that exists, as Kubespray 2.28.1 does (default false)"}},
	StandIns:  []string{"Kubespray is a script of ours that chooses between install and upgrade. " + helmForCLI, reducedAgent},
}
