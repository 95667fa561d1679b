package beds

import (
	"context"
	"fmt"
	"strings"
)

const cniConfig = `{"cniVersion": "1.0.0", "name": "bed", "plugins": [{"type": "ptp", "mtu": 1400, "ipam": {
  "type": "host-local", "dataDir": "/run/cni-ipam", "ranges": [[{"subnet": %q}]], "routes": [{"dst": "0.0.0.0/0"}]}}]}`

// firstPodRange is the one that the control plane gets, as the first node to register.
const firstPodRange = "10.244.0.0/24"

func (r *Running) writeCNIConfig(ctx context.Context, node, podRange string) error {
	// containerd reads the file as soon as it appears.
	_, err := r.exec(ctx, node, "cd /etc/cni/net.d; cat >partial; mv partial 10-bed.conflist", fmt.Sprintf(cniConfig, podRange))
	return err
}

// connectWorkers gives each worker the pod range that Kubernetes assigned it, and every node routes to the others'.
func (r *Running) connectWorkers(ctx context.Context) error {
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
		self, routes := r.container(node), ""
		for other, podRange := range ranges {
			if other != self {
				routes += fmt.Sprintf("read -r address _ < <(getent ahostsv4 %s); ip route add %s via $address\n", other, podRange)
			}
		}
		if _, err := r.exec(ctx, node, routes, ""); err != nil {
			return err
		}
		if err := r.writeCNIConfig(ctx, node, ranges[self]); err != nil {
			return err
		}
	}
	_, err = r.exec(ctx, consoleMachine, "kubectl wait --for condition=Ready nodes --all --timeout -1s", "")
	return err
}
