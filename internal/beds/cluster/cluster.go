// Package cluster is the bed of a kind cluster.
package cluster

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// Kind creates clusters through the kind library.
type Kind struct{}

// Images are a kind node, and a console with kubectl.
func (Kind) Images(release *kubernetes.Release, console *image.Image) machines.Images {
	return machines.Images{Node: nodeImage(release), Console: machines.WithKubectl(release, console)}
}

// Traits asks for a core for each pair of nodes, since a scenario has two beds at a time.
func (Kind) Traits(spec bed.Spec) machines.Traits {
	return machines.Traits{
		Kubernetes: true, Kubeconfig: !spec.OwnInit, Pods: true, Cores: spec.Nodes, Logs: machines.ClusterLogs(spec),
	}
}

// Container gives the name that kind chooses.
func (Kind) Container(bedName string, node int) string {
	switch node {
	case 1:
		return bedName + "-control-plane"
	case 2:
		return bedName + "-worker"
	}
	return fmt.Sprint(bedName, "-worker", node-1)
}

// Start sets the console and the pod network up while kubeadm works.
func (Kind) Start(ctx context.Context, set *machines.Set, tags machines.Tags, connect func(context.Context) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return create(groupCtx, set, tags.Node) })
	group.Go(func() error {
		err := connect(groupCtx)
		if err == nil && !set.Spec.OwnCNI {
			err = writeCNIConfig(groupCtx, set, "node1", firstPodRange)
		}
		if err != nil || set.Spec.OwnInit {
			return err
		}
		return awaitControlPlane(groupCtx, set)
	})
	if err := group.Wait(); err != nil || set.Spec.Nodes == 1 || set.Spec.OwnCNI {
		return err
	}
	return connectWorkers(ctx, set)
}

// Rebooted restores the node's routes, and gives the API server time to return.
func (Kind) Rebooted(ctx context.Context, set *machines.Set, node string) error {
	if _, err := set.Exec(ctx, node, "[ ! -e "+routesScript+" ] || bash -e "+routesScript, ""); err != nil || set.Spec.OwnInit {
		return err
	}
	return machines.AwaitAPIServer(ctx, set)
}
