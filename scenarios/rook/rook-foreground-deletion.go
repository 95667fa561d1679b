package rook

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// The API server takes a moment to enforce a new policy.
const stallCollector = `kubectl apply -f rook/policy.yaml
until [[ $(kubectl --as system:serviceaccount:kube-system:generic-garbage-collector \
  delete configmap kube-root-ca.crt --dry-run=server 2>&1) == *stall-deletions* ]]; do sleep 0.2; done`

const (
	everything  = kubectl + "get configmaps,deployments,jobs,replicasets,pods --output json | jq -r "
	terminating = everything + `'[.items[] | select(.metadata.deletionTimestamp) | .kind + "/" + .metadata.name] |
  if . == [] then "nothing" else .[] end'`
	heldBack     = everything + `'.items[] | select(.metadata.finalizers // [] | index("foregroundDeletion")) | .kind + "/" + .metadata.name'`
	deleteCanary = kubectl + `patch deployment rook-ceph-mon-a-canary --type merge --patch '{"metadata": {"finalizers": null}}'
` + kubectl + "delete replicasets,pods --selector mon_canary=true --ignore-not-found"
)

// A healthy monitor waits for its canary too, for some seconds, and then reaches quorum.
func behindCanary(dying string) scenario.Clue {
	return scenario.Clue{
		Line:    []string{"didn't satisfy existing pods anti-affinity rules"},
		With:    []string{"rook-ceph-mon-a-canary", dying},
		Without: []string{"Monitors in quorum"},
	}
}

// ForegroundDeletion is the scenario rook-foreground-deletion.
var ForegroundDeletion = scenario.Scenario{
	Name:   "rook-foreground-deletion",
	Title:  "Rook's monitor stays Pending behind a canary that is never deleted",
	Report: "https://github.com/rook/rook/issues/14011",
	Cause: "Rook deletes its monitor canaries and its version Job in the foreground and does not wait. Where the garbage " +
		"collector cannot finish that, the canary's anti-affinity keeps the real monitor out. The maintainers suspected a " +
		"policy that forces foreground deletion, which the reporter never found; Rook asks for foreground itself. We infer " +
		"that the collector was more likely stalled by an API that it could not list (kubernetes#101078, mended in 1.32).",
	Project: "rook",
	Bed:     cluster,

	Setup:   scenario.Run("rook/install"),
	Trigger: scenario.Run(stallCollector),
	Action:  scenario.Run("kubectl apply -f rook/cluster.yaml"),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"rook-ceph-mon-", "didn't satisfy existing pods anti-affinity rules"}},
		In:        monitor.Unschedulable(),
		State: scenario.Prints("held by the finalizer foregroundDeletion", heldBack,
			"ConfigMap/rook-ceph-detect-version\nDeployment/rook-ceph-mon-a-canary\nJob/rook-ceph-detect-version"),
		Alive: operator.Log().Containing("op-mon"),
		Lasts: 30 * time.Second,
	},
	Health: scenario.Health{
		Means: "the real ceph-mon has quorum, and nothing is left terminating",
		Probe: scenario.All(
			monitor.Running(1),
			scenario.Prints("terminating", terminating, "nothing"),
			hasQuorum,
		),
		Within: 3 * time.Minute,
	},

	Fixes: []scenario.Fix{{
		Name: "find the policy and disable it", Source: scenario.Suggested,
		Apply: scenario.Run("kubectl delete validatingadmissionpolicybinding stall-deletions"),
	}},
	NonFixes: []scenario.NonFix{
		{Name: "apply with --cascade=foreground", Apply: scenario.Run("kubectl apply --cascade=foreground -f rook/cluster.yaml")},
		{
			Name:  "give the operator a wider role",
			Apply: scenario.Run("kubectl create clusterrolebinding wider --clusterrole cluster-admin --serviceaccount rook-ceph:rook-ceph-system"),
		},
		{Name: "apply common.yaml again", Apply: scenario.Run("kubectl apply -f examples/common.yaml")},
		{
			// The restart stands for whatever next makes the operator reconcile.
			Name:  "delete the canary by hand, which starts the monitor but leaves the operator failing",
			Apply: scenario.Run(deleteCanary + "\n" + kubectl + "delete pods --selector " + operator.Selector),
			Symptom: scenario.Symptom{
				Signature: scenario.Signature{Line: []string{"failed to delete ConfigMap rook-ceph-detect-version", "gave up waiting"}},
				In:        operator.Log(),
				State:     monitor.Running(1),
				Alive:     operator.Log().Containing("for ConfigMap rook-ceph-detect-version to be deleted"),
				Lasts:     20 * time.Second,
			},
		},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			behindCanary("foregroundDeletion"),
			behindCanary("Terminating"),
			{Line: []string{"failed to delete ConfigMap rook-ceph-detect-version", "gave up waiting"}},
		},
		TellApart: "The canary's Deployment has a deletionTimestamp and the finalizer foregroundDeletion. If it does not, " +
			"the cluster has fewer nodes than monitors.",
	},
	StandIns: []string{
		"An admission policy of ours stalls the garbage collector; what did so in the report is not known.",
		smallCluster,
		withoutHints,
	},
}
