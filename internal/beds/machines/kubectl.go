package machines

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// APILogs are what the API server knows of a failure.
var APILogs = []bed.Log{
	{Name: "events", Script: "kubectl events --all-namespaces --request-timeout 20s"},
	{Name: "objects", Script: "kubectl get nodes,all --all-namespaces --output wide --request-timeout 20s"},
}

// ClusterLogs adds the pods' logs, from each node's disk, which works when the API server does not.
func ClusterLogs(spec bed.Spec) []bed.Log {
	logs := slices.Clone(APILogs)
	if spec.OwnInit { // the console has no kubeconfig, and its complaint would pass for a finding
		for i := range logs {
			logs[i].Node, logs[i].Script = "node1", logs[i].Script+" --kubeconfig /etc/kubernetes/admin.conf"
		}
	}
	for _, node := range spec.NodeNames() {
		logs = append(logs, bed.Log{Name: node + "-pods", Node: node, Script: "tail --verbose --lines 500 /var/log/pods/*/*/*.log"})
	}
	return logs
}

// WithKubectl returns a console that has a release's kubectl.
func WithKubectl(r *kubernetes.Release, console *image.Image) *image.Image {
	kubectl := r.Program("kubectl", Bin)
	if r.UsersNode {
		kubectl = image.File{Component: kubernetes.NodeComponent, From: "usr/bin/kubectl", To: kubectl.To}
	}
	return &image.Image{Name: "cluster-console", From: console, Files: []image.File{kubectl}}
}

// CopyKubeconfig gives the console one of node1's.
func CopyKubeconfig(ctx context.Context, set *Set, name string) error {
	kubeconfig, err := set.Exec(ctx, "node1", "cat /etc/kubernetes/"+name, "")
	if err == nil {
		_, err = set.Exec(ctx, Console, "umask 077; mkdir -p ~/.kube; cat >~/.kube/config", kubeconfig)
	}
	return err
}

// AwaitAPIServer waits for a rebooted API server as an operator would. One that stays away is for the checks to find.
func AwaitAPIServer(ctx context.Context, set *Set) error {
	const wait = "until kubectl get --raw /readyz --request-timeout 5s || ((SECONDS > %.0f)); do sleep 0.5; done"
	_, err := set.Exec(ctx, Console, fmt.Sprintf(wait, timescale.Of(time.Minute).Seconds()), "")
	return err
}
