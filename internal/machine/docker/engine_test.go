package docker

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

// pretend puts a docker command of this version on the PATH, and an engine with this component at DOCKER_HOST.
func pretend(t *testing.T, version, component string) {
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "docker"), []byte("#!/bin/sh\necho '"+version+"'\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"Components": [{"Name": %q}]}`, component)
	}))
	t.Cleanup(server.Close)
	t.Setenv("DOCKER_HOST", "tcp://"+server.Listener.Addr().String())
}

func TestPodmanIsRefusedAsSomethingThatTheMachineLacks(t *testing.T) {
	const docker = "Docker version 28.2.2, build e6534b4"
	for _, c := range []struct{ version, component, refusal string }{
		{docker, "Engine", ""},
		{docker, "Podman Engine", "it has Podman"},
		{"podman version 5.8.6", "Engine", "its docker command is Podman"}, // the package podman-docker
		{"docker version 5.8.6", "Engine", "its docker command is Podman"}, // a link
	} {
		pretend(t, c.version, c.component)
		_, err := Connect(t.Context())
		_, lacks := errors.AsType[*prereq.MissingError](err)
		if c.refusal == "" && err != nil || c.refusal != "" && (!lacks || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
