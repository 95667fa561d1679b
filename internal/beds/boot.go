package beds

import (
	"context"
	"fmt"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/client"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
)

func (b *blueprint) boot(ctx context.Context, r *Running, labels map[string]string) error {
	if err := b.createNetwork(ctx, r.name, labels); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if b.spec.Kind == bed.Cluster {
			return b.startCluster(groupCtx, r, labels)
		}
		return b.startHosts(groupCtx, r, labels)
	})
	group.Go(func() error { return b.connect(groupCtx, r, labels) })
	if err := group.Wait(); err != nil || b.spec.Kind != bed.Cluster || b.spec.Nodes == 1 || b.spec.OwnCNI {
		return err
	}
	return r.connectWorkers(ctx)
}

// connect starts the console and gives it the nodes, while they boot and kubeadm works.
func (b *blueprint) connect(ctx context.Context, r *Running, labels map[string]string) error {
	publicKey, err := b.startConsole(ctx, r, labels)
	if err == nil {
		err = r.awaitNodes(ctx)
	}
	if err == nil && b.spec.Kind == bed.Cluster && !b.spec.OwnCNI {
		err = r.writeCNIConfig(ctx, "node1", firstPodRange)
	}
	if err == nil {
		err = r.admitConsole(ctx, publicKey)
	}
	switch {
	case err != nil || b.spec.Kind == bed.Hosts || b.spec.OwnInit:
		return err
	case b.spec.Kind == bed.API:
		return r.awaitAPI(ctx)
	}
	return r.awaitControlPlane(ctx)
}

func (l *Lab) createNetwork(ctx context.Context, name string, labels map[string]string) error {
	if _, err := l.engine.NetworkCreate(context.WithoutCancel(ctx), name, client.NetworkCreateOptions{
		Labels: labels,
		// kind needs a default route and a published port, which an internal network lacks.
		Options: map[string]string{"com.docker.network.bridge.enable_ip_masquerade": "false"},
	}); err != nil {
		return fmt.Errorf("creating the network %s: %w", name, err)
	}
	return nil
}

// awaitNodes waits until every node's container has been started.
func (r *Running) awaitNodes(ctx context.Context) error {
	for waiting := r.Nodes(); len(waiting) > 0; {
		found, err := r.lab.engine.ContainerInspect(ctx, r.container(waiting[0]), client.ContainerInspectOptions{})
		if err != nil && !errdefs.IsNotFound(err) {
			return err
		}
		if err == nil && found.Container.State.Status != "created" {
			waiting = waiting[1:]
			continue
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(100 * time.Millisecond):
		}
	}
	return nil
}
