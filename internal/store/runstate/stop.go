package runstate

import (
	"context"
	"os"
)

const stopFile = "stop"

// Stopped reports whether a process was interrupted, or the owner is gone, and with it the hold on --out.
func (f Folder) Stopped() bool {
	if _, err := os.Stat(f.Path(stopFile)); err == nil {
		return true
	}
	owner := f.lock(ownerLock)
	free, err := owner.TryRLock()
	_ = owner.Unlock()
	return free || err != nil
}

// Watch ties ctx to the whole run until untie is called: its end stops every process, and the returned context
// ends when the run is stopped.
func (f Folder) Watch(ctx context.Context) (_ context.Context, untie func()) {
	watched, cancel := context.WithCancel(context.WithoutCancel(ctx))
	detach := context.AfterFunc(ctx, func() {
		_ = os.WriteFile(f.Path(stopFile), nil, 0o600) // fails where the state is gone, which stops the others too
		cancel()
	})
	go func() {
		defer cancel()
		for !f.Stopped() {
			if pause(watched) != nil {
				return
			}
		}
	}()
	return watched, func() {
		detach()
		cancel()
	}
}
