package command

import (
	"strings"
	"testing"
)

func TestASignatureInACutCaptureStillMatches(t *testing.T) {
	const signature = "invalid setting token=abc\n"
	var capture Capture
	_, _ = capture.Write([]byte(signature + strings.Repeat("a line\n", CaptureLimit/6) + signature))
	if got := capture.String(); strings.Count(got, signature) != 2 || !strings.Contains(got, "left out") {
		t.Errorf("got %q ... %q", got[:40], got[len(got)-40:])
	}
}
