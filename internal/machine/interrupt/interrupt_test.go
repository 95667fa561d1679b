package interrupt

import (
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestSignalsIgnoredAtTheStartStayIgnored(t *testing.T) {
	const inChild = "KUBEREPRO_TEST_IGNORING"
	if os.Getenv(inChild) == "" {
		args := []string{"sh", "-c", `trap '' HUP INT; exec "$@"`, "sh", os.Args[0], "-test.run=" + t.Name()}
		if _, err := (command.Command{Args: args, Env: []string{inChild + "=1"}}).Output(t.Context()); err != nil {
			t.Error(err)
		}
		return
	}
	ctx, stop := Context(t.Context())
	defer stop()
	ginkgos := make(chan os.Signal, 1)
	signal.Notify(ginkgos, os.Interrupt, syscall.SIGTERM)
	ctx, stopAgain := Context(ctx)
	defer stopAgain()
	stops := func(s syscall.Signal, within time.Duration) bool {
		if err := syscall.Kill(os.Getpid(), s); err != nil {
			t.Fatal(err)
		}
		select {
		case <-ctx.Done():
		case <-ginkgos:
		case <-time.After(within):
			return false
		}
		return true
	}
	if stops(syscall.SIGHUP, 200*time.Millisecond) || stops(syscall.SIGINT, 200*time.Millisecond) {
		t.Fatal("an ignored signal stopped the run")
	}
	if !stops(syscall.SIGTERM, time.Minute) {
		t.Error("SIGTERM did not stop the run")
	}
}
