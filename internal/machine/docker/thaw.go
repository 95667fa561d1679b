package docker

import (
	"context"
	"time"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// The machine's own root cgroup has no freezer.state, so the test also keeps this within the container's cgroups.
// Processes are stopped first, so that none freezes anything afterwards; systemd would restart those that were killed.
const thawScript = `[ -w /sys/fs/cgroup/freezer/freezer.state ] || exit 0
kill -STOP -1
find /sys/fs/cgroup/freezer -name freezer.state | while read -r state; do echo THAWED >"$state"; done`

// PrepareToKill stops a container's processes, and thaws its cgroups. On cgroup v1 a frozen process cannot be killed,
// and a node's runc freezes each container for a moment. A node that is killed in that moment never ends, and only the
// machine's root can free it.
func (e *Engine) PrepareToKill(ctx context.Context, container string) {
	ctx, cancel := context.WithTimeout(ctx, timescale.Of(10*time.Second))
	defer cancel()
	if answer, err := e.Info(ctx, client.InfoOptions{}); err != nil || answer.Info.CgroupVersion == "2" {
		return
	}
	// Errors are dropped: the container may not be paused, or may not run, and it is to be killed either way.
	_, _ = e.ContainerUnpause(ctx, container, client.ContainerUnpauseOptions{})
	_, _ = e.Output(ctx, Process{Container: container, Args: []string{"sh", "-c", thawScript}})
}
