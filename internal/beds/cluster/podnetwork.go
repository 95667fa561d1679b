package cluster

import (
	"context"
	"fmt"
	"strings"

	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

const cniConfig = `{"cniVersion": "1.0.0", "name": "bed", "plugins": [{"type": "ptp", "mtu": 1400, "ipam": {
  "type": "host-local", "dataDir": "/run/cni-ipam", "ranges": [[{"subnet": %q}]], "routes": [{"dst": "0.0.0.0/0"}]}}]}`

// firstPodRange is the one that the control plane gets, as the first node to register.
const firstPodRange = "10.244.0.0/24"

// routesScript sets a node's routes to the other nodes' pods, at its start and after a reboot.
const routesScript = "/kind/pod-routes"

func writeCNIConfig(ctx context.Context, set *machines.Set, node, podRange string) error {
	// containerd reads the file as soon as it appears.
	_, err := set.Exec(ctx, node, "cd /etc/cni/net.d; cat >partial; mv partial 10-bed.conflist", fmt.Sprintf(cniConfig, podRange))
	return err
}

// connectWorkers gives each worker the pod range that Kubernetes assigned it, and every node routes to the others'.
func connectWorkers(ctx context.Context, set *machines.Set) error {
	const describe = `kubectl wait --for 'jsonpath={.spec.podCIDR}' nodes --all --timeout -1s >&2
kubectl get nodes -o 'jsonpath={range .items[*]}{.metadata.name} {.spec.podCIDR} {.status.addresses[?(@.type=="InternalIP")].address}{"\n"}{end}'`
	out, err := set.Exec(ctx, machines.Console, describe, "")
	if err != nil {
		return err
	}
	ranges, addresses := map[string]string{}, map[string]string{}
	for line := range strings.Lines(out) {
		var name, podRange, address string
		if _, err := fmt.Sscan(line, &name, &podRange, &address); err != nil {
			return fmt.Errorf("reading a node's pod range and address from %q: %w", line, err)
		}
		ranges[name], addresses[name] = podRange, address
	}
	for _, node := range set.Nodes() {
		self, routes := set.Container(node), ""
		for other := range ranges {
			if other != self {
				routes += fmt.Sprintf("ip route replace %s via %s\n", ranges[other], addresses[other])
			}
		}
		if _, err := set.Exec(ctx, node, "cat >"+routesScript+"; bash -e "+routesScript, routes); err != nil {
			return err
		}
		if err := writeCNIConfig(ctx, set, node, ranges[self]); err != nil {
			return err
		}
	}
	_, err = set.Exec(ctx, machines.Console, "kubectl wait --for condition=Ready nodes --all --timeout -1s", "")
	return err
}
