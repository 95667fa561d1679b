// Package helm holds the reports about Helm.
package helm

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// SIGTERM would let Helm mark the release as failed.
const killUpgrade = `helm upgrade app chart --set release=2 --set migrate=true --timeout 10m &>/dev/null &
until kubectl get job migrate &>/dev/null; do kill -0 $!; sleep 0.2; done
kill -KILL $!`

// OperationInProgress is the scenario helm-operation-in-progress.
var OperationInProgress = scenario.Scenario{
	Name:    "helm-operation-in-progress",
	Title:   "Helm refuses every upgrade after one was killed",
	Report:  "https://github.com/helm/helm/issues/8987",
	Cause:   "Helm's lock is the status pending-upgrade in the release's newest record. Nothing clears it when the process dies.",
	Project: "helm",
	Bed: bed.Spec{
		Kind: bed.API, Nodes: 1,
		Console: image.Image{Files: []image.File{kube.Helm}}, Files: []image.File{fixtures.File("helm", bed.WorkDir)},
	},

	Setup:   scenario.Run("helm install app chart --set release=1"),
	Trigger: scenario.Run(killUpgrade),
	Action:  scenario.Run("helm upgrade app chart --set release=3 $(vars get helm_flags)"),
	Symptom: scenario.Logged("another operation (install/upgrade/rollback) is in progress"),
	Health: scenario.Health{
		Means: "the release is deployed, with the new values",
		Probe: scenario.All(
			scenario.Prints("the release", "helm list --all --output json | jq -r '.[].status'", "deployed"),
			scenario.Prints("the application's release", "kubectl get configmap app --output 'jsonpath={.data.release}'", "3"),
		),
	},

	Fixes: []scenario.Fix{
		{Name: "roll back to the last good revision", Source: scenario.Ours, Apply: scenario.Run("helm rollback app 1")},
		{
			Name: "delete the pending revision's Secret", Source: scenario.Ours,
			Apply: scenario.Run("kubectl delete secrets --selector owner=helm,name=app,status=pending-upgrade"),
		},
	},
	NonFixes: []scenario.NonFix{{Name: "upgrade with --force --atomic", Apply: scenario.Set("helm_flags", "--force --atomic")}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "`helm history` shows a pending revision that is older than your time-out. A younger one may be an operation that still runs.",
	},
	Variables: []scenario.Variable{{Name: "helm_flags", Help: "more arguments for helm upgrade"}},
	StandIns:  []string{"The chart is one ConfigMap. The upgrade is killed while it waits for a hook, as a cancelled CI job's would be."},
}
