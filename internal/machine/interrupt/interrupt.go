// Package interrupt turns the signals that stop a run into the end of a context.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// These are sorted at the start, because a handler such as Ginkgo's hides that a signal was ignored, as SIGHUP is
// under nohup.
var stopSignals, ignoredSignals = splitIgnored(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)

func splitIgnored(signals ...os.Signal) (heeded, ignored []os.Signal) {
	for _, s := range signals {
		if signal.Ignored(s) {
			ignored = append(ignored, s)
		} else {
			heeded = append(heeded, s)
		}
	}
	return heeded, ignored
}

// Context returns a context that a stop signal cancels. It takes those signals from any other handler,
// such as Ginkgo's. Further signals are ignored until stop: make and the terminal may each send one, and
// the clean-up must finish. A signal that was ignored when the process started stays so.
func Context(ctx context.Context) (_ context.Context, stop func()) {
	signal.Reset(stopSignals...)
	for _, ignored := range ignoredSignals {
		signal.Ignore(ignored)
	}
	// Unless it is asked for, a write to a closed pipe, as after `| head`, ends the process without clean-up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signal.NotifyContext(ctx, stopSignals...)
}
