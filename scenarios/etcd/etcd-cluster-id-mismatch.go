// Package etcd holds the reports about etcd.
package etcd

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	// A peer is named by its address, which etcd checks against the one that it advertises.
	configure = `address() { getent ahostsv4 $1 | sed -n '1s/ .*//p'; }
cat >/etc/default/etcd <<SETTINGS
ETCD_NAME=$HOSTNAME
ETCD_LISTEN_PEER_URLS=http://0.0.0.0:2380
ETCD_INITIAL_ADVERTISE_PEER_URLS=http://$(address $HOSTNAME):2380
SETTINGS
`
	firstMember = configure + `echo ETCD_INITIAL_CLUSTER=node1=http://$(address node1):2380 >>/etc/default/etcd
systemctl start etcd
etcdctl put written before-node2
etcdctl member add node2 --peer-urls http://$(address node2):2380`
	secondMember = configure + `echo ETCD_INITIAL_CLUSTER=node1=http://$(address node1):2380,node2=http://$(address node2):2380 >>/etc/default/etcd
echo ETCD_INITIAL_CLUSTER_STATE=existing >>/etc/default/etcd`
)

func clusterState(state string) scenario.Step {
	return scenario.On("node2", "systemctl stop etcd; sed -i 's/_STATE=.*/_STATE="+state+"/' /etc/default/etcd")
}

var emptyData = scenario.On("node2", "systemctl stop etcd; rm -rf /var/lib/etcd/*")

// ClusterIDMismatch is the scenario etcd-cluster-id-mismatch.
var ClusterIDMismatch = scenario.Scenario{
	Name:   "etcd-cluster-id-mismatch",
	Title:  "A new etcd member is turned away with a cluster ID mismatch",
	Report: "https://github.com/etcd-io/etcd/issues/13462",
	Cause: "Started with the state new, the member founds a cluster of its own and writes that ID to its data folder. " +
		"The thread confirms the state existing as the cure; that is enough only if the member has not started before.",
	Project: "etcd",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 2, Node: kube.EtcdHost},

	Setup:   scenario.Steps(scenario.On("node1", firstMember), scenario.On("node2", secondMember)),
	Trigger: clusterState("new"),
	Action:  scenario.On("node2", "systemctl start --no-block etcd"),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"request cluster ID mismatch"}},
		In:        scenario.Journal("node2", "etcd"),
		Lasts:     8 * time.Second,
	},
	Health: scenario.Health{
		Means:  "both members, in quorum, serve a value from before the second was added",
		Probe:  scenario.NodesPrint("the value", "etcdctl --command-timeout 2s get written --print-value-only 2>/dev/null || true", "before-node2"),
		Within: 30 * time.Second,
	},

	Fixes: []scenario.Fix{{
		Name: "set the state to existing, and empty the new member's data folder", Source: scenario.Ours,
		Apply: scenario.Steps(clusterState("existing"), emptyData),
	}},
	NonFixes: []scenario.NonFix{
		{Name: "only set the state to existing", Apply: clusterState("existing")},
		{Name: "only empty the data folder", Apply: emptyData},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"request cluster ID mismatch"}},
			{Line: []string{"request sent was ignored", "cluster ID mismatch"}},
		},
		TellApart: "One member, added lately, has the odd ID in `etcdctl endpoint status -w json`. A restore that was not done on " +
			"every member gives the same message. Never empty the folder of a member that holds the only copy of your data.",
	},
	StandIns: []string{"The cluster grows from one member to two, without TLS."},
}
