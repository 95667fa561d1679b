package kubernetes

import (
	"context"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	staticPod = "/etc/kubernetes/manifests/static.yaml"
	// A running kubelet takes the edit for a moment, until it next lists the folder.
	editAndRestart = "systemctl stop kubelet; sed -i 's/value: old/value: new/' " + staticPod + "; systemctl start kubelet"
)

func staticPodServes(setting string) scenario.Probe {
	return scenario.Prints("the pod's setting", fetchSetting, setting)
}

const fetchSetting = `python3 -c 'import urllib.request as web; print(web.urlopen("http://node1:8080", timeout=3).read().decode())' 2>/dev/null || true`

func leaseRenewals(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
	out, err := b.Run(ctx, "kubectl --namespace kube-node-lease get leases --output 'jsonpath={.items[0].spec.renewTime} renewed its lease'")
	return scenario.Timestamped(out), err
}

// StaticPodBackupShadows is the scenario static-pod-backup-shadows.
var StaticPodBackupShadows = scenario.Scenario{
	Name:   "static-pod-backup-shadows",
	Title:  "An edit to a static pod has no effect while a backup lies beside it",
	Report: "https://github.com/kubernetes/website/issues/45758",
	Cause: "The kubelet reads every file in the folder whose name does not start with a dot. Of two that name the same pod, " +
		"the later in the alphabet wins, and nothing is logged.",
	Project: "kubernetes",
	Bed:     bed.Spec{Kind: bed.Cluster, Nodes: 1, Files: files},

	Setup: scenario.Run("on node1 'cat >" + staticPod + "' <manifests/static-pod.yaml\n" +
		`until [ "$(` + fetchSetting + `)" = old ]; do sleep 0.3; done`),
	Trigger: scenario.OnNodes("cp " + staticPod + " " + staticPod + ".bak"),
	Action:  scenario.OnNodes(editAndRestart),
	Symptom: scenario.Symptom{
		State: scenario.All(
			scenario.NodesPrint("the files with the old setting", "grep --recursive --files-with-matches 'value: old' /etc/kubernetes/manifests || true", staticPod+".bak"),
			staticPodServes("old"),
		),
		Alive: leaseRenewals,
		Lasts: 30 * time.Second, // the kubelet lists the folder every 20
	},
	Health: scenario.Health{Means: "the pod serves the new setting", Probe: staticPodServes("new"), Within: time.Minute},

	Fixes: []scenario.Fix{
		{Name: "move the backup out of the folder", Source: scenario.Suggested, Apply: scenario.OnNodes("mv " + staticPod + ".bak /etc/kubernetes/")},
	},
	NonFixes: []scenario.NonFix{
		{Name: "delete the pod with kubectl, and restart the kubelet", Apply: scenario.Run("kubectl delete pods --selector app=static --wait=false")},
	},

	Diagnosis: scenario.Diagnosis{
		Clues: []scenario.Clue{
			{Line: []string{"/etc/kubernetes/manifests/*.yaml.bak"}},
			{Line: []string{"/etc/kubernetes/manifests/*.yaml-bak"}},
			{Line: []string{"/etc/kubernetes/manifests/*.yaml.backup"}},
			{Line: []string{"/etc/kubernetes/manifests/*.yaml.orig"}},
			{Line: []string{"/etc/kubernetes/manifests/*.yaml.old"}},
		},
		TellApart: "This failure has no message, so the match is only a backup's name. `ls /etc/kubernetes/manifests` shows whether it is still there.",
	},
	StandIns: []string{"The pod is a web server of ours, and was the API server in the report. The kubelet is stopped during the edit."},
}
