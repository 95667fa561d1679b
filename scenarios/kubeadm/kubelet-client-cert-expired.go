package kubeadm

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	expireCertificate = `kubeadm kubeconfig user --config /kind/kubeadm.conf --org system:nodes --client-name "system:node:$HOSTNAME" --validity-period=-1s |
  sed -En 's/^ *client-(certificate|key)-data: //p' | base64 --decode >/var/lib/kubelet/pki/kubelet-client-current.pem`
	regenerate = `rm /etc/kubernetes/kubelet.conf /var/lib/kubelet/pki/kubelet-client-*
kubeadm init phase kubeconfig kubelet --config /kind/kubeadm.conf`
)

// KubeletCertExpired is the scenario kubelet-client-cert-expired.
var KubeletCertExpired = scenario.Scenario{
	Name:   "kubelet-client-cert-expired",
	Title:  "The kubelet does not start after its client certificate has expired",
	Report: "https://github.com/kubernetes/kubernetes/issues/98150",
	Cause: "A kubelet that was off when its certificate ran out falls back on its bootstrap kubeconfig, which kubeadm has " +
		"long deleted. kubeadm certs renew leaves the kubelet's certificate alone.",
	Project: "kubeadm",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 1},

	Trigger: scenario.OnNodes("systemctl stop kubelet\n" + expireCertificate),
	Action:  scenario.Steps(scenario.OnNodes("systemctl restart kubelet"), kube.StartWeb),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"unable to load bootstrap kubeconfig", "bootstrap-kubelet.conf: no such file or directory"}},
		In:        scenario.Journal("node1", "kubelet"),
		Lasts:     10 * time.Second,
	},
	Health: scenario.Health{Means: "the node runs a new pod, which answers", Probe: kube.WebAnswers, Within: time.Minute},

	Fixes: []scenario.Fix{{
		Name: "delete kubelet.conf and the certificate, and make kubelet.conf again", Source: scenario.Ours,
		Apply: scenario.OnNodes("systemctl stop kubelet\n" + regenerate),
	}},
	NonFixes: []scenario.NonFix{{Name: "kubeadm certs renew all", Apply: scenario.OnNodes("kubeadm certs renew all")}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"unable to load bootstrap kubeconfig", "bootstrap-kubelet.conf: no such file or directory"}},
			{Line: []string{"part of the existing bootstrap client certificate", "is expired"}},
		},
		TellApart: "The line before says that the certificate is expired. Without it, kubelet.conf is missing or unreadable, " +
			"as on a node that has not joined.",
	},
	StandIns: []string{"The clock is not moved: kubeadm signs a certificate that has already expired. The control plane's own are still valid."},
}
