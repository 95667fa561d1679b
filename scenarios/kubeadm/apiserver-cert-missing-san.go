package kubeadm

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	useNewName = `getent ahostsv4 node1 | sed -n '1s/ .*/ api.example.test/p' >>/etc/hosts
kubectl config set-cluster kubernetes --server https://api.example.test:6443`
	addSAN     = "cd /etc/kubernetes; echo 'apiServer: {certSANs: [api.example.test]}' >>kubeadm.yaml\n"
	restartAPI = "\nsystemctl restart kube-apiserver"
)

// CertMissingSAN is the scenario apiserver-cert-missing-san.
var CertMissingSAN = scenario.Scenario{
	Name:   "apiserver-cert-missing-san",
	Title:  "kubectl refuses the API server under a name that was added later",
	Report: "https://github.com/kubernetes/kubeadm/issues/1447",
	Cause: "The certificate holds the names known when it was made. kubeadm keeps a certificate that exists, and renews one " +
		"with the names that it has, whatever certSANs says.",
	Project: "kubeadm",
	Bed:     bed.Spec{Kind: bed.API, Nodes: 1},

	Trigger: scenario.Run(useNewName),
	Action:  scenario.Run("kubectl get --raw /version"),
	Symptom: scenario.Logged("x509: certificate is valid for", "kubernetes.default.svc", ", not "),
	Health: scenario.Health{
		Means: "kubectl is let in, and still verifies the server",
		Probe: scenario.All(
			scenario.Prints("the user", "kubectl auth whoami --output 'jsonpath={.status.userInfo.username}' 2>&1 || true", "kubernetes-super-admin"),
			scenario.Prints("verification is off", `kubectl config view --output json | jq 'any(.clusters[].cluster; ."insecure-skip-tls-verify")'`, "false"),
		),
		Within: 20 * time.Second,
	},

	Fixes: []scenario.Fix{{
		Name: "add the name to certSANs, delete the certificate and its key, and make them again", Source: scenario.Ours,
		Apply: scenario.OnNodes(addSAN + "rm pki/apiserver.{crt,key}; kubeadm init phase certs apiserver --config kubeadm.yaml" + restartAPI),
	}},
	NonFixes: []scenario.NonFix{{
		Name:  "add the name to certSANs, and run kubeadm certs renew",
		Apply: scenario.OnNodes(addSAN + "kubeadm certs renew apiserver --config kubeadm.yaml" + restartAPI),
	}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"x509: certificate is valid for", "kubernetes.default.svc", ", not "}},
			{Line: []string{"x509: certificate is valid for 10.96.0.1,", ", not "}},
			{Line: []string{"x509: certificate is valid for 10.233.0.1,", ", not "}},
		},
		TellApart: "The name or address after \"not\" is one that should lead to this API server. If it should lead to another, the kubeconfig or DNS is wrong.",
	},
	StandIns: []string{"The API server is a systemd unit with kubeadm's certificates. The new name is a host name, and was a public address in the report."},
}
