package cluster

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/moby/moby/client"
	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"
	"sigs.k8s.io/kind/pkg/cluster"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// A bed has one control plane and lives for minutes. On busy cores, a lost lease or a slow disk would restart
// its components for nothing. At its usual rate of requests, the controller manager takes seconds to start.
const disposableControlPlane = `kind: ClusterConfiguration
controllerManager: {extraArgs: {leader-elect: "false", kube-api-qps: "500", kube-api-burst: "500"}}
scheduler: {extraArgs: {leader-elect: "false"}}
etcd: {local: {extraArgs: {unsafe-no-fsync: "true"}}}`

func clusterConfig(spec bed.Spec) *v1alpha4.Cluster {
	release := kubernetes.Of(spec)
	config := &v1alpha4.Cluster{
		Nodes:                []v1alpha4.Node{{Role: v1alpha4.ControlPlaneRole}},
		Networking:           v1alpha4.Networking{DisableDefaultCNI: true, DNSSearch: &[]string{}},
		FeatureGates:         release.FeatureGates(spec.FeatureGates),
		KubeadmConfigPatches: slices.Concat([]string{disposableControlPlane}, release.Patches(), spec.KubeadmPatches),
	}
	for range spec.Nodes - 1 {
		config.Nodes = append(config.Nodes, v1alpha4.Node{Role: v1alpha4.WorkerRole})
	}
	return config
}

func create(ctx context.Context, set *machines.Set, nodeImage string) error {
	cancelCreation, done, err := withShim(ctx, set.Run.Home, set.Name, set.Labels)
	if done != nil {
		defer done()
	}
	if err != nil {
		return err
	}
	var createErr error
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		// This is the only call to kind, which must not reach Docker without the shim.
		createErr = cluster.NewProvider(cluster.ProviderWithDocker()).Create(set.Name,
			cluster.CreateWithV1Alpha4Config(clusterConfig(set.Spec)),
			cluster.CreateWithNodeImage(nodeImage),
			cluster.CreateWithKubeconfigPath(set.KubeconfigPath()),
			cluster.CreateWithStopBeforeSettingUpKubernetes(set.Spec.OwnInit),
			cluster.CreateWithRetain(true), // for the logs
		)
	}()
	select {
	case <-ended:
	case <-ctx.Done():
		cancelCreation()
		killNodesUntil(context.WithoutCancel(ctx), set, ended)
		return context.Cause(ctx)
	}
	if failed := kindexec.RunErrorForError(createErr); failed != nil {
		return fmt.Errorf("creating the cluster: %w\n%s", createErr, command.Tail(withoutStackTrace(string(failed.Output))))
	}
	return createErr
}

var stackFrame = regexp.MustCompile(`(?m)^\S+\n\t\S+\.(go|s):\d+$\n?`)

// withoutStackTrace keeps kubeadm's reason within the tail of its output. kind makes it verbose, so a trace follows.
func withoutStackTrace(output string) string { return stackFrame.ReplaceAllString(output, "") }

// killNodesUntil ends kind's work, which takes no context, by taking away what it works on.
func killNodesUntil(ctx context.Context, set *machines.Set, ended <-chan struct{}) {
	// The limit covers the kills too, since that of a node with a frozen cgroup may never return. Its removal frees it.
	ctx, cancel := context.WithTimeout(ctx, 40*time.Second)
	defer cancel()
	for {
		for _, node := range set.Nodes() {
			_, _ = set.Engine.ContainerKill(ctx, set.Container(node), client.ContainerKillOptions{}) // it may not exist yet
		}
		select {
		case <-ended:
			return
		case <-ctx.Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// awaitControlPlane gives the console its kubeconfig, and waits until pods can be created and, with our pod
// network, scheduled.
func awaitControlPlane(ctx context.Context, set *machines.Set) error {
	// kubeadm writes this near its end. To ask the API server before then would only slow it.
	const nearlyDone = "until grep -qs kubelet-client-current /etc/kubernetes/kubelet.conf; do sleep 0.2; done"
	if _, err := set.Exec(ctx, "node1", nearlyDone, ""); err != nil {
		return err
	}
	if err := machines.CopyKubeconfig(ctx, set, "admin.conf"); err != nil {
		return err
	}
	ready := "until kubectl get serviceaccount default; do sleep 0.2; done\n"
	if !set.Spec.OwnCNI {
		ready += "kubectl wait --for condition=Ready --timeout -1s node/" + set.Container("node1")
	}
	_, err := set.Exec(ctx, machines.Console, ready, "")
	return err
}
