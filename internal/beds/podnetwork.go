package beds

import (
	"context"
	"fmt"
	"strings"
)

const cniConfig = `{"cniVersion": "1.0.0", "name": "bed", "plugins": [{"type": "ptp", "mtu": 1400, "ipam": {
  "type": "host-local", "dataDir": "/run/cni-ipam", "ranges": [[{"subnet": %q}]], "routes": [{"dst": "0.0.0.0/0"}]}}]}`

// connectPods gives each node the pod range that Kubernetes assigned it, and routes to the others'.
func (r *Running) connectPods(ctx context.Context) error {
	const describe = `kubectl wait --for 'jsonpath={.spec.podCIDR}' nodes --all --timeout -1s >&2
kubectl get nodes -o 'jsonpath={range .items[*]}{.metadata.name} {.spec.podCIDR}{"\n"}{end}'`
	out, err := r.exec(ctx, consoleMachine, describe, "")
	if err != nil {
		return err
	}
	ranges := map[string]string{}
	for line := range strings.Lines(out) {
		name, podRange, _ := strings.Cut(strings.TrimSpace(line), " ")
		ranges[name] = podRange
	}
	for _, node := range r.Nodes() {
		self := r.container(node)
		// containerd reads the file as soon as it appears.
		script := "cd /etc/cni/net.d; cat >partial; mv partial 10-bed.conflist\n"
		for other, podRange := range ranges {
			if other != self {
				script += fmt.Sprintf("read -r address _ < <(getent ahostsv4 %s); ip route add %s via $address\n", other, podRange)
			}
		}
		if _, err := r.exec(ctx, node, script, fmt.Sprintf(cniConfig, ranges[self])); err != nil {
			return err
		}
	}
	return nil
}
