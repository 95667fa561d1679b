package snapshot

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

type port struct {
	host, number     string
	program, process string
}

// firstEphemeralPort is where the kernel's own choices begin, which differ with every start.
const firstEphemeralPort = 32768

var listener = regexp.MustCompile(`(?m)^\S+\s+\d+\s+\d+\s+\[?([^\s\]%]+)\S*:(\d+)\s+\S+\s+users:\(\("([^"]+)",pid=(\d+)`)

func parsePorts(printed string) (ports []port) {
	for _, match := range listener.FindAllStringSubmatch(printed, -1) {
		p := port{host: match[1], number: match[2], program: match[3], process: match[4]}
		if number, _ := strconv.Atoi(p.number); number < firstEphemeralPort || !p.isLocal() {
			ports = append(ports, p)
		}
	}
	return ports
}

func (p port) isLocal() bool { return strings.HasPrefix(p.host, "127.") || p.host == "::1" }

func (p port) scope() string {
	if p.isLocal() {
		return "local port"
	}
	return "port"
}

// address is one by which the machine itself reaches the port.
func (p port) address() string {
	if slices.Contains([]string{"*", "0.0.0.0", "::"}, p.host) {
		return "127.0.0.1:" + p.number
	}
	return net.JoinHostPort(p.host, p.number)
}

func (p port) name(m *machine) string { return fmt.Sprintf("%s %s on %s", p.scope(), p.number, m.name) }
func (p port) server(m *machine) string {
	return fmt.Sprintf("%s, %s on %s", p.program, p.scope(), m.name)
}

func (s *State) addPorts(m *machine) {
	if s.Facts.Ports == nil {
		s.Facts.Ports = map[string]string{}
	}
	for _, p := range m.ports {
		s.add(m.name, p.scope()+" "+p.number, Item{Traits: p.program, Running: true})
		s.Facts.Ports[p.name(m)] = p.server(m)
	}
}

func (f Facts) portsOf(server string) (count int) {
	for _, other := range f.Ports {
		if other == server {
			count++
		}
	}
	return count
}

// openPaths are answered by a web server, a kubelet, an API server, etcd and a registry.
var openPaths = []string{"/", "/pods", "/api", "/version", "/v2/"}

// tryNewPorts asks only ports that the fix opened, since a request may disturb a program. A server that has only
// moved to another port has opened none.
func (s *State) tryNewPorts(ctx context.Context, bed Bed, m *machine, known []Facts) {
	for _, p := range m.ports {
		isKnown := func(f Facts) bool {
			return f.Ports[p.name(m)] == p.server(m) || f.portsOf(p.server(m)) >= s.Facts.portsOf(p.server(m))
		}
		if len(known) == 0 || slices.ContainsFunc(known, isKnown) {
			continue
		}
		if path := firstOpenPath(ctx, bed, m, p); path != "" {
			s.opening(Opening{Rule: scenario.Access, What: p.name(m) + " serves without credentials", Example: p.program + " answers GET " + path})
		}
	}
}

func firstOpenPath(ctx context.Context, bed Bed, m *machine, p port) string {
	for _, scheme := range []string{"https", "http"} {
		server := dial(bed, m, scheme, p.address())
		defer server.close()
		for _, path := range openPaths {
			if status, err := server.greet(ctx, path); status == http.StatusOK {
				return path
			} else if err != nil {
				break
			}
		}
	}
	return ""
}
