package kubernetes

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	doomed          = "kubectl get namespace doomed --ignore-not-found --output json"
	deleteNamespace = "kubectl delete namespace doomed --ignore-not-found --wait=false"
	// etcd is asked, since the API hides what is left in a namespace that is gone.
	leftInEtcd = "etcdctl get /registry --prefix --keys-only | grep -cE '^/registry/(namespaces|configmaps|serviceaccounts)/doomed' || true"
)

// NamespaceStuckTerminating is the scenario namespace-stuck-terminating.
var NamespaceStuckTerminating = scenario.Scenario{
	Name:   "namespace-stuck-terminating",
	Title:  "A deleted namespace stays Terminating while some API does not answer",
	Report: "https://github.com/kubernetes/kubernetes/issues/60807",
	Cause: "A namespace goes only once every kind of object in it is known to be gone. One APIService without its server, " +
		"in any namespace, makes that unknowable.",
	Project: "kubernetes",
	Bed:     withControllers,

	Setup: scenario.Run("kubectl create namespace doomed; kubectl --namespace doomed create configmap content"),
	Trigger: scenario.Run(`kubectl apply -f manifests/dead-api.yaml
kubectl wait --for condition=Available=False --timeout 5m apiservice/v1beta1.metrics.k8s.io`),
	Action: scenario.Run(deleteNamespace),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"Discovery failed for some groups", "unable to retrieve the complete list of server APIs"}},
		In:        kube.Status(doomed + ` | jq -r '.status.conditions[]? | select(.status == "True").message'`),
		Lasts:     10 * time.Second,
	},
	Health: scenario.Health{
		Means: "the namespace and its content are gone from etcd, and its name can be used again",
		Probe: scenario.All(
			scenario.NodesPrint("its keys in etcd", leftInEtcd, "0"),
			scenario.Prints("creating it again", "kubectl create namespace doomed --dry-run=server --output name 2>&1 || true", "namespace/doomed"),
		),
		Within: 90 * time.Second,
	},

	Fixes: []scenario.Fix{{
		Name: "delete the APIService that is not available", Source: scenario.Suggested, Apply: scenario.Run("kubectl delete -f manifests/dead-api.yaml"),
	}},
	NonFixes: []scenario.NonFix{{Name: "delete it with --force", Apply: scenario.Run(deleteNamespace + " --force --grace-period 0")}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"Discovery failed for some groups", "unable to retrieve the complete list of server APIs"}},
			{Line: []string{"deletion of namespace", "unable to retrieve the complete list of server APIs"}},
		},
		TellApart: "`kubectl get apiservices` shows which is not available. If its server is meant to run, mend that and keep the APIService.",
	},
	StandIns: []string{"The dead API is a metrics server that was never there. The thread has other causes too, such as an object's own finalizer."},
}
