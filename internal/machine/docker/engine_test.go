package docker

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

func TestPodmanIsRefusedAsSomethingThatTheMachineLacks(t *testing.T) {
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "docker"), nil, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs)
	for name, refused := range map[string]bool{"Podman Engine": true, "Engine": false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprintf(w, `{"Components": [{"Name": %q}]}`, name)
		}))
		t.Cleanup(server.Close)
		t.Setenv("DOCKER_HOST", "tcp://"+server.Listener.Addr().String())
		_, err := Connect(t.Context())
		if _, lacks := errors.AsType[*prereq.MissingError](err); lacks != refused || !refused && err != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
