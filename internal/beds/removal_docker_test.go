//go:build docker

package beds

import (
	"testing"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
)

func TestABedWithAFrozenProcessIsRemovedAndAnotherStaysPaused(t *testing.T) {
	// As runc does for a moment, whenever it sets a container's devices. A node sees only its own cgroups.
	const freeze = `
		sleep 600 &>/dev/null &
		if cd /sys/fs/cgroup/freezer; then file=freezer.state frozen=FROZEN; else cd /sys/fs/cgroup; file=cgroup.freeze frozen=1; fi
		[ -e $file ] # which the machine's root cgroup lacks
		mkdir -p pod/container
		echo $! >pod/container/cgroup.procs
		echo $frozen >pod/container/$file
		until grep -qx $frozen pod/container/$file; do sleep 0.1; done`
	oneHost := bed.Spec{Kind: bed.Hosts, Nodes: 1}
	other := start(t, oneHost)
	if _, err := other.Pause(t.Context()); err != nil {
		t.Fatal(err)
	}
	for name, paused := range map[string]bool{"running": false, "paused": true} {
		t.Run(name, func(t *testing.T) {
			r := start(t, oneHost)
			prints(t, r, "node1", freeze)
			if paused {
				if _, err := r.Pause(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			if err := r.lab.engine.RemoveBed(t.Context(), r.set.Name); err != nil {
				t.Error(err)
			}
		})
	}
	// runc asks the kernel, and refuses to resume what is not frozen.
	if _, err := other.lab.engine.ContainerUnpause(t.Context(), other.set.Container("node1"), client.ContainerUnpauseOptions{}); err != nil {
		t.Errorf("the other bed was thawed too: %v", err)
	}
}
