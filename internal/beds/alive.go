package beds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// Alive returns an error if a machine has stopped or has been disturbed. A container cannot reboot by itself, so
// Alive starts any node again whose systemd ended for that.
func (r *Running) Alive(ctx context.Context) error {
	r.watch.reviving.Lock()
	defer r.watch.reviving.Unlock()
	for _, machine := range r.set.All() {
		found, err := r.set.Engine.ContainerInspect(ctx, r.set.Container(machine), client.ContainerInspectOptions{})
		switch state := found.Container.State; {
		case err != nil:
			err = fmt.Errorf("the bed is gone or out of reach: %w", err)
		case state.Running && !state.Paused:
			err = r.checkAddress(machine, found.Container)
		default:
			err = r.revive(ctx, machine, state)
		}
		if err != nil {
			return err
		}
	}
	return r.watch.disturbed()
}

// checkAddress notes a machine's address, which certificates and peers rely on from then on.
func (r *Running) checkAddress(machine string, found container.InspectResponse) error {
	endpoint := found.NetworkSettings.Networks[r.set.Name]
	if endpoint == nil {
		return fmt.Errorf("the bed was disturbed: %s was taken off its network", machine)
	}
	if r.watch.addresses == nil {
		r.watch.addresses = map[string]netip.Addr{}
	}
	if before, known := r.watch.addresses[machine]; known && endpoint.IPAddress.IsValid() && before != endpoint.IPAddress {
		return cmp.Or(r.watch.disturbed(), fmt.Errorf("%s came back with the address %s, and had %s", machine, endpoint.IPAddress, before))
	} else if !known {
		r.watch.addresses[machine] = endpoint.IPAddress
	}
	return nil
}

// lastWords is what systemd prints as it ends. Its exit code is the same for a reboot and a power-off.
var lastWords = regexp.MustCompile(`(?m)^(?:\x1b\[[0-9;]*m)*(Rebooting|Powering off|Halting system)\b`)

func (r *Running) revive(ctx context.Context, machine string, state *container.State) error {
	died := fmt.Errorf("the bed died: %s is %s (exit code %d)", machine, state.Status, state.ExitCode)
	var log strings.Builder
	if state.Paused || r.watch.disturbed() != nil || r.bootLog(ctx, machine, "5", &log) != nil {
		return errors.Join(died, r.watch.disturbed())
	}
	said := lastWords.FindStringSubmatch(log.String())
	switch {
	case said == nil:
		return died
	case said[1] != "Rebooting":
		return fmt.Errorf("%s %w", machine, ErrShutDown)
	}
	r.watch.locked(func() { r.watch.rebooting = true })
	defer r.watch.locked(func() { r.watch.rebooting, r.watch.reboots = false, r.watch.reboots+1 })
	if err := r.reboot(ctx, machine); err != nil {
		err = fmt.Errorf("starting %s again after its reboot: %w", machine, err)
		r.watch.disturb(err)
		return err
	}
	return nil
}

// A unit that fails may hold the boot up for good, and is then for the checks to find.
const awaitBoot = `until [ "$(</proc/1/comm)" = systemd ]; do sleep 0.1; done
until systemctl is-active --quiet multi-user.target 2>/dev/null && [ ! -e /run/nologin ] || ((SECONDS > %.0f)); do sleep 0.2; done`

func (r *Running) reboot(ctx context.Context, node string) error {
	// A caller that stops waiting must not leave the node half started.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timescale.Of(startLimit))
	defer cancel()
	r.Mark(node + " reboots")
	if _, err := r.set.Engine.ContainerStart(ctx, r.set.Container(node), client.ContainerStartOptions{}); err != nil {
		return err
	}
	if _, err := r.set.Exec(ctx, node, fmt.Sprintf(awaitBoot, timescale.Of(time.Minute).Seconds()), ""); err != nil {
		return err
	}
	return r.set.Kind.Rebooted(ctx, r.set, node)
}

const isUp = `[ "$(</proc/1/comm)" = systemd ] && [ "$(timeout 5 systemctl is-system-running 2>&1)" != stopping ]`

// Settle waits for every reboot that has begun, and returns how many the bed has had.
func (r *Running) Settle(ctx context.Context) (reboots int, err error) {
	limit := timescale.Of(startLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("a node has been going down for %s", limit))
	defer cancel()
	for waiting := r.Nodes(); len(waiting) > 0; {
		if err := cmp.Or(context.Cause(ctx), r.Alive(ctx)); err != nil {
			return 0, err
		}
		if _, err := r.set.Exec(ctx, waiting[0], isUp, ""); err == nil {
			waiting = waiting[1:]
		} else {
			time.Sleep(200 * time.Millisecond)
		}
	}
	err = r.Alive(ctx)
	r.watch.locked(func() { reboots = r.watch.reboots })
	return reboots, err
}
