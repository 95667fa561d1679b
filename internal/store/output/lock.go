package output

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// ErrInUse means that another run, break or report is writing to a folder.
var ErrInUse = errors.New("is in use by another kuberepro")

// Lock creates dir and keeps other runs out of it until unlock is called or the process ends.
func Lock(dir string) (unlock func(), err error) { return lock(dir, (*flock.Flock).TryLock) }

// AwaitLock is like Lock, but waits for a folder that is in use.
func AwaitLock(ctx context.Context, dir string) (unlock func(), err error) {
	return lock(dir, func(l *flock.Flock) (bool, error) { return l.TryLockContext(ctx, 100*time.Millisecond) })
}

func lock(dir string, try func(*flock.Flock) (bool, error)) (func(), error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("creating the results' folder (give --out a writable folder): %w", err)
	}
	// The lock is on the folder itself, so it leaves no file to be published or to go stale.
	folder := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	switch held, err := try(folder); {
	case err != nil:
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	case !held:
		return nil, fmt.Errorf("%s %w; wait for it to end, or give --out another folder", dir, ErrInUse)
	}
	return func() { _ = folder.Unlock() }, nil
}
