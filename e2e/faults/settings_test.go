//go:build docker

package faults

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

func TestTheUsersDockerSettingsDoNotReachABed(t *testing.T) {
	otherEngine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodPost {
			t.Errorf("the engine of tc.host was asked for %s", request.URL.Path)
		}
		_, _ = io.WriteString(w, "{}")
	}))
	defer otherEngine.Close()
	home := moveHome(t)
	if err := errors.Join(
		os.WriteFile(filepath.Join(home, "config.json"),
			[]byte(`{"proxies": {"default": {"httpProxy": "http://theirs.invalid", "allProxy": "http://theirs.invalid", "noProxy": "theirs.invalid"}}}`), 0o600),
		os.WriteFile(filepath.Join(home, ".testcontainers.properties"),
			[]byte("hub.image.name.prefix=theirs.invalid/\ntc.host=tcp://"+otherEngine.Listener.Addr().String()), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DOCKER_CONFIG", home)
	t.Setenv("DOCKER_DEFAULT_PLATFORM", "linux/s390x")

	for scenario, node := range map[string]string{"hosts": "node1", "cluster": "control-plane"} {
		t.Run(scenario, func(t *testing.T) {
			r := start(t, scenario)
			settings := r.docker("inspect", "--format", "{{.Config.Image}} {{.Config.Env}}", r.await(1, node, endless)[0])
			if strings.Contains(strings.Join(settings, " "), "theirs.invalid") {
				t.Errorf("the node has %s", settings)
			}
			if err := r.cmd.Process.Signal(syscall.SIGTERM); err != nil || r.exitCode() != 130 {
				t.Errorf("stopping the run: %v\n%s", err, r.printed.String())
			}
			r.checkNothingIsLeftOrKnown()
		})
	}
}

// moveHome gives the test an empty home folder, with the same engine and Go caches as before.
func moveHome(t *testing.T) string {
	engine, err := docker.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = engine.Close() }()
	t.Setenv("DOCKER_HOST", engine.DaemonHost())
	for _, name := range []string{"GOENV", "GOPATH", "GOCACHE"} {
		value, err := command.Output(t.Context(), "go", "env", name)
		if err != nil {
			t.Fatal(err)
		}
		t.Setenv(name, strings.TrimSpace(value))
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	return home
}
