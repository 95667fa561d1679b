package beds

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/moby/moby/client"
	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"
	"sigs.k8s.io/kind/pkg/cluster"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// A bed has one control plane and lives for minutes. On busy cores, a lost lease or a slow disk would restart
// its components for nothing. At its usual rate of requests, the controller manager takes seconds to start.
const disposableControlPlane = `kind: ClusterConfiguration
controllerManager: {extraArgs: {leader-elect: "false", kube-api-qps: "500", kube-api-burst: "500"}}
scheduler: {extraArgs: {leader-elect: "false"}}
etcd: {local: {extraArgs: {unsafe-no-fsync: "true"}}}`

func clusterConfig(spec bed.Spec) *v1alpha4.Cluster {
	release := releaseOf(spec.Kubernetes)
	config := &v1alpha4.Cluster{
		Nodes:                []v1alpha4.Node{{Role: v1alpha4.ControlPlaneRole}},
		Networking:           v1alpha4.Networking{DisableDefaultCNI: true, DNSSearch: &[]string{}},
		FeatureGates:         release.featureGates(spec.FeatureGates),
		KubeadmConfigPatches: slices.Concat([]string{disposableControlPlane}, release.patches, spec.KubeadmPatches),
	}
	for range spec.Nodes - 1 {
		config.Nodes = append(config.Nodes, v1alpha4.Node{Role: v1alpha4.WorkerRole})
	}
	return config
}

// kubeconfigPath is where kind writes the kubeconfig for use from the machine. It is never the user's own.
func (r *Running) kubeconfigPath() string { return filepath.Join(r.lab.run.Dir, r.name+".kubeconfig") }

func (b *blueprint) startCluster(ctx context.Context, r *Running, labels map[string]string) error {
	cancelCreation, done, err := withShim(ctx, b.run.Home, r.name, labels)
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
		createErr = cluster.NewProvider(cluster.ProviderWithDocker()).Create(r.name,
			cluster.CreateWithV1Alpha4Config(clusterConfig(b.spec)),
			cluster.CreateWithNodeImage(b.nodeTag),
			cluster.CreateWithKubeconfigPath(r.kubeconfigPath()),
			cluster.CreateWithStopBeforeSettingUpKubernetes(b.spec.OwnInit),
			cluster.CreateWithRetain(true), // for the logs
		)
	}()
	select {
	case <-ended:
	case <-ctx.Done():
		cancelCreation()
		r.killNodesUntil(context.WithoutCancel(ctx), ended)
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
func (r *Running) killNodesUntil(ctx context.Context, ended <-chan struct{}) {
	for giveUp := time.After(40 * time.Second); ; {
		for _, node := range r.Nodes() {
			_, _ = r.lab.engine.ContainerKill(ctx, r.container(node), client.ContainerKillOptions{}) // it may not exist yet
		}
		select {
		case <-ended:
			return
		case <-giveUp:
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// awaitControlPlane gives the console its kubeconfig, and waits until pods can be created and, with our pod
// network, scheduled.
func (r *Running) awaitControlPlane(ctx context.Context) error {
	// kubeadm writes this near its end. To ask the API server before then would only slow it.
	const nearlyDone = "until grep -qs kubelet-client-current /etc/kubernetes/kubelet.conf; do sleep 0.2; done"
	if _, err := r.exec(ctx, "node1", nearlyDone, ""); err != nil {
		return err
	}
	if err := r.copyKubeconfig(ctx, "admin.conf"); err != nil {
		return err
	}
	ready := "until kubectl get serviceaccount default; do sleep 0.2; done\n"
	if !r.spec.OwnCNI {
		ready += "kubectl wait --for condition=Ready --timeout -1s node/" + r.container("node1")
	}
	_, err := r.exec(ctx, consoleMachine, ready, "")
	return err
}
