package beds

import (
	"context"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/client"
)

func (b *blueprint) boot(ctx context.Context, r *Running) error {
	if err := r.set.CreateNetwork(ctx); err != nil {
		return err
	}
	return r.set.Kind.Start(ctx, r.set, b.tags, func(ctx context.Context) error {
		publicKey, err := b.startConsole(ctx, r.set)
		if err == nil {
			err = r.awaitNodes(ctx)
		}
		if err == nil {
			err = r.admitConsole(ctx, publicKey)
		}
		return err
	})
}

// awaitNodes waits until every node's container has been started.
func (r *Running) awaitNodes(ctx context.Context) error {
	for waiting := r.Nodes(); len(waiting) > 0; {
		found, err := r.lab.engine.ContainerInspect(ctx, r.set.Container(waiting[0]), client.ContainerInspectOptions{})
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
