package kubernetes

import (
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const createIngress = "kubectl create ingress app --rule 'app.example.test/*=app:80'"

// The API server takes a moment to notice a webhook that comes or goes.
const (
	webhookActs = "\nuntil ! " + createIngress + " --dry-run=server &>/dev/null; do sleep 0.2; done"
	webhookGone = "\nfor try in {1..50}; do " + createIngress + " --dry-run=server &>/dev/null && break; sleep 0.2; done"
)

func failedWebhook(reason string) scenario.Symptom {
	return scenario.Logged(`failed calling webhook "validate.nginx.ingress.kubernetes.io"`, reason)
}

// LeftoverWebhook is the scenario leftover-admission-webhook.
var LeftoverWebhook = scenario.Scenario{
	Name:   "leftover-admission-webhook",
	Title:  "No Ingress can be created after an ingress controller was removed",
	Report: "https://github.com/kubernetes/ingress-nginx/issues/6655",
	Cause: "A webhook's configuration belongs to no namespace, so it outlives the controller. The API server refuses " +
		"whatever it cannot have that webhook check.",
	Project: "kubernetes",
	Bed:     withControllers,

	Trigger: scenario.Run("kubectl apply -f manifests/leftover-webhook.yaml" + webhookActs),
	Action:  scenario.Run(createIngress + " --dry-run=client --output json | kubectl apply -f -"),
	Symptom: failedWebhook("ingress-nginx-controller-admission"),
	Health: scenario.Health{
		Means: "the Ingress is stored",
		Probe: scenario.Prints("its host", "kubectl get ingress app --ignore-not-found --output 'jsonpath={.spec.rules[0].host}'", "app.example.test"),
	},

	Fixes: []scenario.Fix{{
		Name: "delete the webhook's configuration", Source: scenario.Ours,
		Apply: scenario.Run("kubectl delete validatingwebhookconfiguration ingress-nginx-admission" + webhookGone),
	}},
	NonFixes: []scenario.NonFix{{
		Name: "delete the controller's namespace", Apply: scenario.Run("kubectl delete namespace ingress-nginx"),
		Symptom: failedWebhook(`service "ingress-nginx-controller-admission" not found`),
	}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"failed calling webhook", "no endpoints available for service"}},
			{Line: []string{"failed calling webhook", ".svc", "timeout=", "service", "not found"}},
		},
		TellApart: "The Service in the message belongs to something that you removed. If it is meant to run, its pods are not " +
			"Ready: mend those, since deleting the configuration turns its checks off.",
	},
	StandIns: []string{"ingress-nginx never runs. Its webhook and Service are manifests of ours, with its names."},
}
