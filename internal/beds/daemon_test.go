package beds

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/network"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

// daemon simulates as much of Docker as watching a bed needs. Like Docker, it hands out the lowest free address.
type daemon struct {
	mu         sync.Mutex
	containers map[string]*simulated // by machine
}

type simulated struct {
	container.State
	address netip.Addr
	// stopping makes it exit with this code once it has been asked whether it is up.
	stopping int
	starts   int
	execCode int
	// booting lasts from a second start until its log has been read. A command in that time makes the node fail.
	booting bool
}

const simulatedBed = "bed"

// simulate returns a bed of three hosts whose addresses are not in the order of their names.
func simulate(t *testing.T) (*Running, *daemon) {
	d := &daemon{containers: map[string]*simulated{}}
	for _, machine := range []string{"node2", "console", "node3", "node1"} {
		d.containers[machine] = &simulated{}
		d.start(d.containers[machine])
	}
	r := labAt(t, httptest.NewServer(d)).newRunning(simulatedBed, nil, bed.Spec{Kind: bed.Hosts, Nodes: 3}, nil)
	if err := r.Alive(t.Context()); err != nil {
		t.Fatal(err)
	}
	return r, d
}

// labAt takes a server for Docker, until the test ends.
func labAt(t *testing.T, server *httptest.Server) *Lab {
	t.Cleanup(server.Close)
	api, err := client.New(client.WithHost("tcp://"+server.Listener.Addr().String()), client.WithAPIVersion("1.44"))
	if err != nil {
		t.Fatal(err)
	}
	return &Lab{engine: &docker.Engine{Client: api}}
}

func (d *daemon) start(c *simulated) {
	var taken []netip.Addr
	for _, other := range d.containers {
		taken = append(taken, other.address)
	}
	for c.address = netip.MustParseAddr("192.0.2.2"); slices.Contains(taken, c.address); {
		c.address = c.address.Next()
	}
	c.State, c.starts = container.State{Status: container.StateRunning, Running: true}, c.starts+1
}

func (c *simulated) exit(code int) {
	c.State, c.address, c.stopping = container.State{Status: container.StateExited, ExitCode: code}, netip.Addr{}, 0
}

// ServeHTTP answers /VERSION/containers/NAME/VERB and /VERSION/exec/NAME/VERB, since an exec has its container's name.
func (d *daemon) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, _ = io.Copy(io.Discard, request.Body)
	parts := strings.Split(request.URL.Path, "/")
	if len(parts) != 5 {
		http.NotFound(w, request)
		return
	}
	c, answer := d.containers[strings.TrimPrefix(parts[3], simulatedBed+"-")], json.NewEncoder(w)
	switch call := parts[2] + " " + parts[4]; {
	case c == nil:
		http.NotFound(w, request)
	case call == "containers json":
		networks := map[string]*network.EndpointSettings{simulatedBed: {IPAddress: c.address}}
		_ = answer.Encode(container.InspectResponse{State: &c.State, NetworkSettings: &container.NetworkSettings{Networks: networks}})
	case call == "containers start":
		d.start(c)
		c.booting = true
	case call == "containers logs":
		c.booting = false
		_, _ = io.WriteString(w, "Welcome\r\n[  OK  ] Reached target multi-user.target - Multi-User System.\r\n")
	case call == "containers exec" && c.booting:
		c.exit(255)
		http.Error(w, "it was entered while it booted", http.StatusConflict)
	case call == "containers exec" && c.Running:
		if c.execCode = c.stopping; c.stopping != 0 {
			c.exit(c.stopping)
		}
		_ = answer.Encode(container.ExecCreateResponse{ID: parts[3]})
	case call == "exec start":
		hangUp(w)
	case call == "exec json":
		_ = answer.Encode(container.ExecInspectResponse{ExitCode: &c.execCode})
	default:
		http.Error(w, "it is not running", http.StatusConflict)
	}
}

// hangUp is a process that prints nothing.
func hangUp(w http.ResponseWriter) {
	if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_, _ = io.WriteString(connection, "HTTP/1.1 101 UPGRADED\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n\r\n")
		_ = connection.Close()
	}
}
