package docker

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestOnlyTheContainersOwnCgroupsAreThawed(t *testing.T) {
	ours, other := strings.Repeat("a", 64), strings.Repeat("b", 64)
	want := map[string]string{
		"docker/" + ours: "THAWED", "docker/" + ours + "/kubelet/a pod": "THAWED", "system.slice/docker-" + ours + ".scope/pod": "THAWED",
		"docker": "FROZEN", "docker/" + other: "FROZEN", "docker/" + other + "/pod": "FROZEN", "system.slice/docker-" + other + ".scope": "FROZEN",
	}
	freezer, cgroups := t.TempDir(), fstest.MapFS{}
	for cgroup := range want {
		cgroups[cgroup+"/freezer.state"] = &fstest.MapFile{Data: []byte("FROZEN\n")}
	}
	if err := os.CopyFS(freezer, cgroups); err != nil {
		t.Fatal(err)
	}
	thaw := command.Command{Dir: freezer, Args: []string{"sh", "-c", strings.Replace(thawScript, "find /freezer", "find .", 1), "thaw", ours}}
	if _, err := thaw.Output(t.Context()); err != nil {
		t.Fatal(err)
	}
	for cgroup, state := range want {
		if got, err := os.ReadFile(filepath.Join(freezer, cgroup, "freezer.state")); string(got) != state+"\n" {
			t.Errorf("%s is %q (%v), want %s", cgroup, got, err, state)
		}
	}
}

func TestAThawFollowsOnlyAFailedKillOnCgroupV1(t *testing.T) {
	for name, c := range map[string]struct {
		cgroups                  string
		removed, running, thawed bool
	}{
		"frozen":              {cgroups: "1", running: true, thawed: true},
		"removed at once":     {cgroups: "1", running: true, removed: true},
		"ended, but is there": {cgroups: "1"},
		"on cgroup v2":        {cgroups: "2", running: true},
	} {
		t.Run(name, func(t *testing.T) {
			var mu sync.Mutex
			var started []container.Config
			daemon := http.NewServeMux()
			answers := func(pattern string, value any) {
				daemon.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(value) })
			}
			answers("GET /v1.44/info", map[string]string{"CgroupVersion": c.cgroups})
			answers("GET /v1.44/containers/node/json", container.InspectResponse{
				ID: "node", Image: "its own", State: &container.State{Running: c.running}, Config: &container.Config{Labels: map[string]string{BedLabel: "bed"}},
			})
			answers("POST /v1.44/containers/thawer/", container.WaitResponse{})
			daemon.HandleFunc("DELETE /v1.44/containers/node", func(w http.ResponseWriter, _ *http.Request) {
				if !c.removed {
					http.Error(w, "did not receive an exit event", http.StatusInternalServerError)
				}
			})
			daemon.HandleFunc("POST /v1.44/containers/create", func(w http.ResponseWriter, request *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				var config container.Config
				_ = json.NewDecoder(request.Body).Decode(&config)
				started = append(started, config)
				_ = json.NewEncoder(w).Encode(container.CreateResponse{ID: "thawer"})
			})
			server := httptest.NewServer(daemon)
			defer server.Close()
			api, err := client.New(client.WithHost("tcp://"+server.Listener.Addr().String()), client.WithAPIVersion("1.44"))
			if err != nil {
				t.Fatal(err)
			}

			err = (&Engine{Client: api}).removeContainer(t.Context(), "node")
			if (err == nil) != c.removed || err != nil && strings.Contains(err.Error(), "thawing") {
				t.Errorf("the removal gives %v", err)
			}
			mu.Lock()
			defer mu.Unlock()
			if (len(started) == 1) != c.thawed || c.thawed && started[0].Labels[BedLabel] != "bed" {
				t.Errorf("these were started: %+v", started)
			}
		})
	}
}
