package kubernetes

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const useLastField = `field=$(jq -r '.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties | keys_unsorted[-1]' crd.json)
kubectl create --dry-run=server --validate=false --output "jsonpath={.spec.$field}" -f - 2>&1 <<OBJECT || true
{"apiVersion": "example.com/v1", "kind": "Monitor", "metadata": {"name": "one"}, "spec": {"$field": "kept"}}
OBJECT`

// CRDAnnotationTooLong is the scenario crd-annotation-too-long.
var CRDAnnotationTooLong = scenario.Scenario{
	Name:    "crd-annotation-too-long",
	Title:   "kubectl apply refuses a large CRD for an annotation that it does not have",
	Report:  "https://github.com/prometheus-operator/kube-prometheus/issues/1533",
	Cause:   "kubectl apply stores a copy of the whole object in an annotation, and an object's annotations may hold only 256 KiB.",
	Project: "kubernetes",
	Bed:     bed.Spec{Kind: bed.API, Nodes: 1, Files: files},

	Setup:   scenario.Steps(scenario.Run("manifests/write-crd 700"), scenario.Set("kubectl_verb", "apply")),
	Trigger: scenario.Run("manifests/write-crd 1000"),
	Action:  scenario.Run("kubectl $(vars get kubectl_verb) -f crd.json"),
	Symptom: scenario.Logged("is invalid: metadata.annotations: Too long", "262144 bytes"),
	Health: scenario.Health{
		Means:  "the API server takes an object of the new kind, and keeps the last field of its schema",
		Probe:  scenario.Prints("that field", useLastField, "kept"),
		Within: 20 * time.Second,
	},

	Fixes: []scenario.Fix{
		{Name: "apply with --server-side", Source: scenario.Suggested, Apply: scenario.Set("kubectl_verb", "apply --server-side")},
		{Name: "create it, and do not apply", Source: scenario.Ours, Apply: scenario.Set("kubectl_verb", "create")},
	},
	NonFixes: []scenario.NonFix{{Name: "apply with --force", Apply: scenario.Set("kubectl_verb", "apply --force")}},

	Variables: []scenario.Variable{{Name: "kubectl_verb", Help: "what kubectl does with the file, with any flags (default apply)"}},
	StandIns:  []string{"The Prometheus CRD is a generated one of about 300 KiB, and of about 210 KiB in the control."},
}
