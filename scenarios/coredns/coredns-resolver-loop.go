// Package coredns holds the reports about CoreDNS.
package coredns

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	// As systemd-resolved has it: a stub in /etc, and the real servers in a file of its own.
	useStub = `mkdir -p /run/systemd/resolve; cp /etc/resolv.conf /run/systemd/resolve/resolv.conf
echo 'nameserver 127.0.0.53' >/etc/resolv.conf`
	pointKubelet = "sed -i '/^resolvConf:/d' /var/lib/kubelet/config.yaml\n" +
		"echo 'resolvConf: /run/systemd/resolve/resolv.conf' >>/var/lib/kubelet/config.yaml; systemctl restart kubelet"
	removeLoop = `kubectl --namespace kube-system get configmap coredns --output json |
  jq '.data.Corefile |= sub("\n *loop\n"; "\n")' | kubectl replace -f -`
	// Only the node's own resolver knows the console's name.
	resolve = `kubectl exec deployment/web -- sh -c 'for name in kubernetes.default.svc.cluster.local console; do
  if timeout 3 getent ahostsv4 $name. >/dev/null; then echo $name; fi
done'`
)

var pods = kube.Pods{Namespace: "kube-system", Selector: "k8s-app=kube-dns"}

// ResolverLoop is the scenario coredns-resolver-loop.
var ResolverLoop = scenario.Scenario{
	Name:    "coredns-resolver-loop",
	Title:   "CoreDNS crashes with a forwarding loop on a node that uses systemd-resolved",
	Report:  "https://github.com/coredns/coredns/issues/2087",
	Cause:   "CoreDNS forwards to the servers in the node's resolv.conf. A loopback address there is, inside its pod, CoreDNS itself.",
	Project: "coredns",
	Bed:     kube.QuickRestarts(bed.Spec{Kind: bed.Cluster, Nodes: 1}),

	Setup:   kube.StartWeb,
	Trigger: scenario.OnNodes(useStub),
	Action:  scenario.Run("kubectl --namespace kube-system delete pods --selector " + pods.Selector + " --grace-period 1"),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"[FATAL] plugin/loop"}},
		In:        pods.Log(),
		Lasts:     10 * time.Second,
	},
	Health: scenario.Health{
		Means: "CoreDNS is Ready, and a pod resolves both a Service and a name from outside the cluster",
		Probe: scenario.All(pods.Ready(2), kube.Web.Ready(1),
			scenario.Prints("the names that resolve", resolve, "kubernetes.default.svc.cluster.local\nconsole")),
		Within: time.Minute,
	},

	Fixes: []scenario.Fix{{
		Name: "point the kubelet's resolvConf at the real servers", Source: scenario.Suggested, Apply: scenario.OnNodes(pointKubelet),
	}},
	NonFixes: []scenario.NonFix{{
		Name: "remove the loop plugin, which starts CoreDNS but resolves nothing outside", Apply: scenario.Run(removeLoop),
		Symptom: scenario.Symptom{
			Signature: scenario.Signature{Line: []string{"[ERROR] plugin/errors", "console."}}, In: pods.Log(), Lasts: 10 * time.Second,
		},
	}},

	Diagnosis: scenario.Diagnosis{
		TellApart: "The node's resolv.conf names a loopback address. If not, an upstream server forwards back to the cluster, " +
			"or the file names the cluster's own DNS Service.",
	},
	StandIns: []string{
		"systemd-resolved does not run; the node has its two files. The name from outside is the console's.",
		"The kubelet restarts a failed container within 2 seconds.",
	},
}
