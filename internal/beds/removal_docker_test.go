//go:build docker

package beds

import (
	"testing"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
)

func TestABedWithAFrozenProcessIsRemoved(t *testing.T) {
	// As runc does for a moment, whenever it sets a container's devices.
	const freeze = `
		sleep 600 &>/dev/null &
		if cd /sys/fs/cgroup/freezer; then file=freezer.state frozen=FROZEN; else cd /sys/fs/cgroup; file=cgroup.freeze frozen=1; fi
		mkdir -p pod/container
		echo $! >pod/container/cgroup.procs
		echo $frozen >pod/container/$file
		until grep -qx $frozen pod/container/$file; do sleep 0.1; done`
	for name, c := range map[string]struct {
		kind   bed.Kind
		paused bool
	}{"a cluster": {bed.Cluster, false}, "a paused host": {bed.Hosts, true}} {
		t.Run(name, func(t *testing.T) {
			r := start(t, bed.Spec{Kind: c.kind, Nodes: 1})
			prints(t, r, "node1", freeze)
			if c.paused {
				if _, err := r.Pause(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			if err := r.lab.engine.RemoveBed(t.Context(), r.set.Name); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestRemovingABedLeavesAnotherPaused(t *testing.T) {
	other := start(t, bed.Spec{Kind: bed.Hosts, Nodes: 1})
	if _, err := other.Pause(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := start(t, bed.Spec{Kind: bed.Cluster, Nodes: 1}).Remove(t.Context()); err != nil {
		t.Fatal(err)
	}
	// runc asks the kernel, and refuses to resume what is not frozen.
	if _, err := other.lab.engine.ContainerUnpause(t.Context(), other.set.Container("node1"), client.ContainerUnpauseOptions{}); err != nil {
		t.Errorf("the other bed was no longer paused: %v", err)
	}
}
