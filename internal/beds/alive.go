package beds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"syscall"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/network"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// Linux ends a PID namespace that reboots or powers off as if by these signals.
const (
	exitOfReboot   = 128 + int(syscall.SIGHUP)
	exitOfPowerOff = 128 + int(syscall.SIGINT)
)

// Alive returns an error if a machine has stopped or has been disturbed. A container cannot reboot by itself, so
// Alive starts any node again that ended for that.
func (r *Running) Alive(ctx context.Context) error {
	r.watch.reviving.Lock()
	defer r.watch.reviving.Unlock()
	for {
		var rebooting []string
		for _, machine := range r.set.All() {
			if reboots, err := r.inspect(ctx, machine); err != nil {
				return err
			} else if reboots {
				rebooting = append(rebooting, machine)
			}
		}
		if len(rebooting) == 0 {
			return r.watch.disturbed()
		}
		if err := r.reboot(ctx, rebooting); err != nil {
			return err
		}
	}
}

// inspect returns an error unless a machine runs, or has stopped in order to reboot.
func (r *Running) inspect(ctx context.Context, machine string) (reboots bool, err error) {
	found, err := r.set.Engine.ContainerInspect(ctx, r.set.Container(machine), client.ContainerInspectOptions{})
	if err != nil {
		return false, fmt.Errorf("the bed is gone or out of reach: %w", err)
	}
	if state := found.Container.State; !state.Running || state.Paused {
		err = r.watch.whyStopped(machine, state)
		return err == nil, err
	}
	return false, r.watch.checkAddress(machine, found.Container.NetworkSettings.Networks[r.set.Name])
}

// whyStopped returns nil for a node that the bed's own work told to reboot.
func (w *watch) whyStopped(machine string, state *container.State) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	toldTo := machine != machines.Console && machine != machines.Mirror && slices.Contains([]int{exitOfReboot, exitOfPowerOff}, state.ExitCode)
	switch {
	case state.Paused:
		return cmp.Or(w.disturbance, fmt.Errorf("the bed was disturbed: %s is paused", machine))
	case !toldTo || w.disturbance != nil:
		return errors.Join(fmt.Errorf("the bed died: %s is %s (exit code %d)", machine, state.Status, state.ExitCode), w.disturbance)
	case w.visited:
		return fmt.Errorf("the bed was disturbed: %s went down after a command from outside had run in the bed", machine)
	case state.ExitCode == exitOfPowerOff:
		return fmt.Errorf("%s %w", machine, proof.ErrShutDown)
	}
	return nil
}

// checkAddress notes a machine's address, which certificates and peers rely on from then on.
func (w *watch) checkAddress(machine string, endpoint *network.EndpointSettings) error {
	if endpoint == nil {
		return fmt.Errorf("the bed was disturbed: %s was taken off its network", machine)
	}
	if w.addresses == nil {
		w.addresses = map[string]netip.Addr{}
	}
	switch before, known := w.addresses[machine]; {
	case !endpoint.IPAddress.IsValid(): // it is just stopping
	case !known:
		w.addresses[machine] = endpoint.IPAddress
	case before != endpoint.IPAddress:
		return cmp.Or(w.disturbed(), fmt.Errorf("%s came back with the address %s, and had %s", machine, endpoint.IPAddress, before))
	}
	return nil
}
