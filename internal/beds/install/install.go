// Package install is the bed of bare hosts on which a scenario installs Kubernetes, from a mirror inside the fence.
package install

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/mount"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds/hosts"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

// Kind is hosts that have what a kubelet needs, and a mirror.
type Kind struct{ hosts.Kind }

// Traits allow for an installer that runs for many minutes, several times in a proof.
func (Kind) Traits(spec bed.Spec) machines.Traits {
	return machines.Traits{
		Kubernetes: true, Mirror: true, Cores: spec.Nodes + 1, CommandLimit: time.Hour, ProofLimit: 6 * time.Hour,
		Logs: append(machines.ClusterLogs(spec), bed.Log{Name: "mirror-missing", Node: machines.Mirror, Script: "cat " + missingFile}),
	}
}

// Docker's own DNS is at a loopback address, which in a pod is the pod. So the mirror answers for the bed's names.
const serveNames = `getent hosts %s >/run/names
dnsmasq --no-resolv --no-hosts --addn-hosts /run/names --local '/#/'
until (: </dev/tcp/mirror/5000) 2>/dev/null; do sleep 0.1; done
getent hosts mirror | cut -d ' ' -f 1`

const fetchKubectl = `python3 -c 'import sys, urllib.request; urllib.request.urlretrieve(*sys.argv[1:])' \
  http://mirror:5000/programs/kubectl ` + machines.Bin + `kubectl
chmod +x ` + machines.Bin + `kubectl`

// Start starts all the machines together, and then has the nodes ask the mirror for names.
func (Kind) Start(ctx context.Context, set *machines.Set, tags machines.Tags, connect func(context.Context) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	for _, node := range set.Nodes() {
		group.Go(func() error { return set.StartContainer(groupCtx, node, tags.Node, allowKubelet(set.Labels)) })
	}
	group.Go(func() error {
		return set.StartContainer(groupCtx, machines.Mirror, tags.Mirror, func(*container.HostConfig) {})
	})
	group.Go(func() error { return connect(groupCtx) })
	if err := group.Wait(); err != nil {
		return err
	}
	address, err := set.Exec(ctx, machines.Mirror, fmt.Sprintf(serveNames, strings.Join(set.All(), " ")), "")
	if err != nil {
		return err
	}
	for _, node := range set.Nodes() {
		if _, err := set.Exec(ctx, node, "cat >/etc/resolv.conf", "nameserver "+address); err != nil {
			return err
		}
	}
	_, err = set.Exec(ctx, machines.Console, fetchKubectl, "")
	return err
}

// allowKubelet gives a host what a cluster's node has, which is less than --privileged.
func allowKubelet(labels map[string]string) func(*container.HostConfig) {
	return func(host *container.HostConfig) {
		hosts.AllowSystemd(host)
		host.CapAdd, host.CapDrop = []string{"ALL"}, []string{"SYS_RESOURCE", "SYS_TIME", "SYS_MODULE"}
		// A pod can mount its own /proc only where none is partly hidden. The node shields the kernel's settings itself.
		host.MaskedPaths, host.ReadonlyPaths = []string{}, []string{}
		// A node's /var holds overlays, which cannot be written inside the overlay of its own root.
		host.Mounts = []mount.Mount{{Type: mount.TypeVolume, Target: "/var", VolumeOptions: &mount.VolumeOptions{Labels: labels}}}
	}
}

// Rebooted gives the API server time to return, once there is one.
func (Kind) Rebooted(ctx context.Context, set *machines.Set, _ string) error {
	if kubeconfig, err := set.Exec(ctx, machines.Console, "find ~ -maxdepth 2 -path '*/.kube/config'", ""); err != nil || kubeconfig == "" {
		return err
	}
	return machines.AwaitAPIServer(ctx, set)
}
