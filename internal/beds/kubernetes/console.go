package kubernetes

import (
	"context"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// Logs are what the API server knows of a failure.
var Logs = []bed.Log{
	{Name: "events", Script: "kubectl events --all-namespaces --request-timeout 20s"},
	{Name: "objects", Script: "kubectl get nodes,all --all-namespaces --output wide --request-timeout 20s"},
}

// WithKubectl returns a console that has this release's kubectl.
func (r *Release) WithKubectl(console *image.Image) *image.Image {
	return &image.Image{Name: "cluster-console", From: console, Files: []image.File{r.Program("kubectl", machines.Bin)}}
}

// CopyKubeconfig gives the console one of node1's.
func CopyKubeconfig(ctx context.Context, set *machines.Set, name string) error {
	kubeconfig, err := set.Exec(ctx, "node1", "cat /etc/kubernetes/"+name, "")
	if err == nil {
		_, err = set.Exec(ctx, machines.Console, "umask 077; mkdir -p ~/.kube; cat >~/.kube/config", kubeconfig)
	}
	return err
}

// AwaitReturn waits for a rebooted API server as an operator would. One that stays away is for the checks to find.
func AwaitReturn(ctx context.Context, set *machines.Set) error {
	const wait = "until kubectl get --raw /readyz --request-timeout 5s || ((SECONDS > %.0f)); do sleep 0.5; done"
	_, err := set.Exec(ctx, machines.Console, fmt.Sprintf(wait, timescale.Of(time.Minute).Seconds()), "")
	return err
}
