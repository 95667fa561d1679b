package runner

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// Interruptible returns a context that a stop signal cancels. It takes those signals from any other handler,
// such as Ginkgo's. Further signals are ignored until stop: make and the terminal may each send one, and
// the clean-up must finish.
func Interruptible(ctx context.Context) (_ context.Context, stop func()) {
	signal.Reset(stopSignals...)
	// Unless it is asked for, a write to a closed pipe, as after `| head`, ends the process without clean-up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signal.NotifyContext(ctx, stopSignals...)
}
