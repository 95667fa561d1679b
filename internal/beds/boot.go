package beds

import "context"

func (b *blueprint) boot(ctx context.Context, r *Running) error {
	if err := r.set.CreateNetwork(ctx); err != nil {
		return err
	}
	return r.set.Kind.Start(ctx, r.set, b.tags, func(ctx context.Context) error {
		publicKey, err := b.startConsole(ctx, r.set)
		if err != nil {
			return err
		}
		return r.admitConsole(ctx, publicKey)
	})
}
