package kubespray

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

const firewall = `nft -f - <<RULES
table inet firewall {
  set closed { type inet_service; elements = { 2379, 2380 } }
  chain input { type filter hook input priority 0; iif != lo tcp dport @closed drop; }
}
RULES`

const writeAndRead = `on node1 'word=$RANDOM
etcdctl --command-timeout 3s --endpoints node1:2379 put probe $word &>/dev/null || true
for member in node2 node3; do
  if [ "$(etcdctl --command-timeout 3s --endpoints $member:2379 get probe --print-value-only 2>&1)" = $word ]; then echo $member; fi
done'`

func openPorts(ports string) scenario.Step {
	return scenario.OnNodes("nft delete element inet firewall closed { " + ports + " }")
}

// EtcdPeersFirewalled is the scenario etcd-peers-firewalled. It takes no checkout, whose role downloads etcd.
var EtcdPeersFirewalled = scenario.Scenario{
	Name:   "etcd-peers-firewalled",
	Title:  "etcd's unit times out on starting when a firewall parts its members",
	Report: "https://github.com/kubernetes-sigs/kubespray/issues/12270",
	Cause: "etcd tells systemd that it is ready only once it has joined a quorum. The cloud's firewall let nothing pass " +
		"between the new machines, so no member ever did.",
	Project: "kubespray",
	Bed: bed.Spec{
		Kind: bed.Hosts, Nodes: 3, Files: spray.Files,
		Node: kube.EtcdHost,
	},

	Trigger: scenario.OnNodes(firewall),
	Action:  spray.Play{Ours: "etcd.yml"}.Run,
	Symptom: scenario.Logged("Unable to start service etcd", "because a timeout was exceeded"),
	Health: scenario.Health{
		Means: "all three members run, and a value written to one is read from the others",
		Probe: scenario.All(
			scenario.NodesPrint("etcd", "systemctl is-active etcd || true", "active"),
			scenario.Prints("members that have what node1 wrote", writeAndRead, "node2\nnode3"),
		),
		Within: 20 * time.Second,
	},

	Fixes:    []scenario.Fix{{Name: "open ports 2379 and 2380", Source: scenario.Confirmed, Apply: openPorts("2379, 2380")}},
	NonFixes: []scenario.NonFix{{Name: "open only the client port, 2379", Apply: openPorts("2379")}},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{{Line: []string{"Job for etcd.service failed because a timeout was exceeded"}}},
		TellApart: "etcd's journal shows time-outs on dialling port 2380 of its peers. With a refused connection the peer is " +
			"not running, and with a TLS error its certificate is wrong.",
	},
	Variables: []scenario.Variable{{Name: "etcd_start_seconds", Help: "how long systemd waits for etcd (default 20 here)"}, spray.Flags},
	StandIns: []string{
		spray.StandIn,
		"The cloud's firewall is nftables on each host. etcd runs without TLS, and gets 20 seconds to start and not 90.",
	},
}
