package kube

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Web is a web server of one pod, for a health check that needs an application.
var Web = Pods{Namespace: "default", Selector: "app=web"}

// StartWeb starts Web in a new pod, without waiting for it.
var StartWeb = scenario.Run("kubectl delete pods --selector app=web --wait=false\n" +
	"kubectl apply -f - <<'MANIFEST'\n" + fixtures.Text("kubernetes/web.yaml") + "MANIFEST")

// WebAnswers holds when Web's pod is Ready, and answers the API server over the pod network.
var WebAnswers = scenario.All(Web.Ready(1), scenario.Prints("the pod answers",
	`pod=$(kubectl get pods --selector app=web --output json | jq -r '.items[].metadata | select(.deletionTimestamp == null).name')
kubectl get --raw "/api/v1/namespaces/default/pods/$pod:8080/proxy/" --request-timeout 10s 2>&1 || true`, "hello"))
