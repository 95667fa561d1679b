package images

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moby/moby/client"
)

func TestAFailedPullGivesItsReasonAndTakesTheImageThatIsThere(t *testing.T) {
	const refusing = `#!/bin/sh
if [ "$1" = pull ]; then echo 'toomanyrequests: rate limit' >&2; exit 1; fi
echo "$@" >"$0.called"
`
	t.Setenv("KUBEREPRO_NO_INSTALL", "1")
	for there, taken := range map[string]bool{"amd64": true, "arm64": false, "": false} {
		bin := t.TempDir()
		t.Setenv("PATH", bin)
		if err := os.WriteFile(filepath.Join(bin, "docker"), []byte(refusing), 0o755); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if there == "" {
				w.WriteHeader(http.StatusNotFound)
			}
			_, _ = fmt.Fprintf(w, `{"Architecture": %q}`, there)
		}))
		t.Cleanup(server.Close)
		api, err := client.New(client.WithHost("tcp://"+server.Listener.Addr().String()), client.WithAPIVersion("1.44"))
		if err != nil {
			t.Fatal(err)
		}
		b, told := builder(t, nil), ""
		b.engine.Client, b.note = api, func(note string) { told += note }

		err = b.buildBase(t.Context(), "trixie", "ours:1")
		if called, _ := os.ReadFile(filepath.Join(bin, "docker.called")); (string(called) == "tag debian:trixie-slim ours:1\n") != taken || (err == nil) != taken {
			t.Errorf("with an image for %q: docker was asked to %q, and the build gives %v", there, called, err)
		}
		if !strings.Contains(told, "rate limit") || err != nil && !strings.Contains(err.Error(), "rate limit") {
			t.Errorf("with an image for %q: the reason is not in %q and %v", there, told, err)
		}
	}
}
