package command

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/signal"
	"strings"
	"testing"
	"time"
)

func TestAnErrorHoldsTheCommandAndItsOutput(t *testing.T) {
	_, err := Output(t.Context(), "sh", "-c", "echo $((40+2)) >&2; exit 3")
	if err == nil || !strings.Contains(err.Error(), "`sh -c 'echo $((40+2)) >&2; exit 3'` failed: exit status 3\n42") {
		t.Errorf("got %v", err)
	}
}

func TestACancelledCommandDidNotFail(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Output(ctx, "sleep", "60"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCaptureKeepsBothEndsHoweverItIsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 10, CaptureLimit/2 + 1, CaptureLimit, CaptureLimit + 1, 3*CaptureLimit + 7} {
		whole := make([]byte, size)
		for i := range whole {
			whole[i] = byte('a' + random.IntN(26))
		}
		var capture Capture
		for rest := whole; len(rest) > 0; {
			n := min(len(rest), 1+random.IntN(1<<20))
			_, _ = capture.Write(rest[:n])
			rest = rest[n:]
		}
		got, half := capture.String(), CaptureLimit/2
		if size <= CaptureLimit {
			if got != string(whole) {
				t.Errorf("%d bytes were changed", size)
			}
		} else if !strings.HasPrefix(got, string(whole[:half])+"\n[") || !strings.HasSuffix(got, "left out]\n"+string(whole[size-half:])) {
			t.Errorf("the ends of %d bytes were not kept", size)
		}
	}
}

func TestCutsLeaveNoPartOfACredential(t *testing.T) {
	line := " password=" + strings.Repeat("Q", 40) + " "
	filler := strings.Repeat("x", CaptureLimit/2-len(line)/2)
	url := " https://user:" + strings.Repeat("Q", 40) + "@host "
	for _, middle := range []string{"\n", filler + filler + filler} {
		var capture Capture
		_, _ = capture.Write([]byte(filler + url + middle + line + filler))
		if got := capture.String(); strings.Contains(got, "Q") {
			t.Errorf("with %d bytes between the cuts, part of a credential was kept", len(middle))
		}
	}
	key := "-----BEGIN PRIVATE KEY-----\n" + strings.Repeat("QQQQQQQQQQQQQQQQQQQQ\n", 30) + "-----END PRIVATE KEY-----"
	for _, output := range []string{key, line + filler[:8<<10-20], line} {
		if got := Tail(output); strings.Contains(got, "Q") {
			t.Errorf("the tail is %.80q", got)
		}
	}
}

func TestAnUncutCaptureIsDataAndStaysWhole(t *testing.T) {
	var capture Capture
	if _, _ = capture.Write([]byte("token: abc")); capture.String() != "token: abc" {
		t.Errorf("got %q", capture.String())
	}
}

func TestACommandStopsWhereInterruptsAreIgnored(t *testing.T) {
	signal.Ignore(os.Interrupt)
	defer signal.Reset(os.Interrupt)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	start := time.Now()
	if _, err := Output(ctx, "sleep", "60"); err == nil || time.Since(start) >= stopGrace {
		t.Errorf("got %v after %s", err, time.Since(start))
	}
}
