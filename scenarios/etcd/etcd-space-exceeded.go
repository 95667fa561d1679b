package etcd

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	// Each version of an object stays in etcd until a compaction.
	churn = `for round in {1..60}; do
  head -c 700000 /dev/urandom >blob
  kubectl create configmap churn --from-file blob --dry-run=client --output json |
    kubectl apply --server-side -f - &>/dev/null || break
done`
	write   = "kubectl create configmap wanted --from-literal state=written --dry-run=client --output json | kubectl apply -f -"
	compact = `etcdctl compact --physical "$(etcdctl endpoint status --write-out fields | sed -n 's/^"Revision" : //p')"`
	room    = `size=$(etcdctl endpoint status --write-out fields 2>/dev/null | sed -n 's/^"DBSize" : //p')
etcdctl alarm list
if ((size < 8 * 1024 * 1024)); then echo "under half the quota"; else echo "$size bytes"; fi`
)

// SpaceExceeded is the scenario etcd-space-exceeded.
var SpaceExceeded = scenario.Scenario{
	Name:   "etcd-space-exceeded",
	Title:  "Every write to the cluster fails once etcd has reached its quota",
	Report: "https://github.com/kubernetes/kops/issues/4005",
	Cause: "etcd keeps old versions until they are compacted, and their space until it is defragmented. At its quota it raises " +
		"an alarm, which refuses writes until it is disarmed. Reads and /readyz stay well.",
	Project: "etcd",
	Bed:     bed.Spec{Kind: bed.API, Nodes: 1},

	Setup: scenario.Steps(
		scenario.OnNodes("echo ETCD_QUOTA_BACKEND_BYTES=$((16 * 1024 * 1024)) >>/etc/default/etcd; systemctl restart etcd"),
		scenario.Run("until kubectl get --raw /readyz/etcd; do sleep 0.2; done"),
	),
	Trigger: scenario.Run(churn),
	Action:  scenario.Run(write),
	Symptom: scenario.Logged("etcdserver: mvcc: database space exceeded"),
	Health: scenario.Health{
		Means: "a new object is stored, and the database has no alarm and room to grow",
		Probe: scenario.All(
			scenario.Prints("the object", "kubectl get configmap wanted --ignore-not-found --output 'jsonpath={.data.state}'", "written"),
			scenario.NodesPrint("the database", room, "under half the quota"),
		),
	},

	Fixes: []scenario.Fix{{
		Name: "compact, defragment, and disarm the alarm", Source: scenario.Ours,
		Apply: scenario.OnNodes(compact + "\netcdctl defrag\netcdctl alarm disarm"),
	}},
	NonFixes: []scenario.NonFix{
		{Name: "only defragment", Apply: scenario.OnNodes("etcdctl defrag")},
		{Name: "compact and defragment, but leave the alarm", Apply: scenario.OnNodes(compact + "\netcdctl defrag")},
	},

	StandIns: []string{"The quota is 16 MiB and not 2 GiB, and one large ConfigMap that changes stands for weeks of use."},
}
