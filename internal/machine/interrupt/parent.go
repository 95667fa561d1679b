package interrupt

import (
	"context"
	"os"
	"time"
)

var firstParent = os.Getppid()

// WithParent returns a context that also ends when the process that started this one does.
func WithParent(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for ctx.Err() == nil && os.Getppid() == firstParent {
			time.Sleep(200 * time.Millisecond)
		}
	}()
	return ctx
}
