package docker

import (
	"context"
	"fmt"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/mount"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// killPatience is how long a container may take to end before it is taken for frozen.
const killPatience = 10 * time.Second

// thawScript takes a container's full ID. Its cgroup is named ID under the cgroupfs driver, and docker-ID.scope under
// systemd's. Each cgroup vanishes as its processes end, so the script's failures say nothing.
const thawScript = `find /freezer -name freezer.state \( -path "*/$1/*" -o -path "*/docker-$1.scope/*" \) |
while read -r state; do echo THAWED >"$state"; done`

// removeContainer frees a container that its kill did not end. On cgroup v1 a frozen process cannot die, and a node's
// runc freezes each of its containers for a moment, so a node that is killed in that moment stays for ever.
func (e *Engine) removeContainer(ctx context.Context, id string) error {
	attempt, cancel := context.WithTimeout(ctx, timescale.Of(killPatience))
	defer cancel()
	_, err := e.ContainerRemove(attempt, id, client.ContainerRemoveOptions{Force: true, RemoveVolumes: true})
	if err == nil || errdefs.IsNotFound(err) {
		return nil
	}
	if thawErr := e.thaw(ctx, id); thawErr != nil {
		return fmt.Errorf("%w; and thawing its cgroups: %w", err, thawErr)
	}
	return err
}

// thaw works from a second container, since nothing can be run in one that has been killed. That one belongs to the
// same bed, and so is removed with it.
func (e *Engine) thaw(ctx context.Context, id string) error {
	found, err := e.ContainerInspect(ctx, id, client.ContainerInspectOptions{})
	stuck := found.Container
	if err != nil || !stuck.State.Running || stuck.Config.Labels[thawsLabel] != "" {
		return err
	}
	if answer, err := e.Info(ctx, client.InfoOptions{}); err != nil || answer.Info.CgroupVersion == "2" {
		return err
	}
	labels := map[string]string{thawsLabel: stuck.ID}
	for _, label := range []string{RunLabel, BedLabel, OwnerLabel, HomeLabel} {
		labels[label] = stuck.Config.Labels[label]
	}
	created, err := e.ContainerCreate(ctx, client.ContainerCreateOptions{
		// Its own image is the one that is sure to be there.
		Config: &container.Config{Image: stuck.Image, Labels: labels, User: "0", Entrypoint: []string{"sh", "-c", thawScript, "thaw", stuck.ID}},
		HostConfig: &container.HostConfig{
			NetworkMode: "none", CapDrop: []string{"ALL"}, SecurityOpt: []string{"label=disable"},
			Mounts: []mount.Mount{{Type: mount.TypeBind, Source: "/sys/fs/cgroup/freezer", Target: "/freezer"}},
		},
	})
	if err != nil {
		return err
	}
	if _, err := e.ContainerStart(ctx, created.ID, client.ContainerStartOptions{}); err != nil {
		return err
	}
	ended := e.ContainerWait(ctx, created.ID, client.ContainerWaitOptions{})
	select {
	case <-ended.Result:
		return nil
	case err := <-ended.Error:
		return err
	}
}
