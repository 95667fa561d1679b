package beds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/moby/moby/client"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// A systemd that gives no answer may be in its last moment.
const isUp = `case $(timeout 5 systemctl is-system-running 2>&1 || true) in
  running | degraded | starting) ;;
  stopping) false ;;
  *) sleep 1; [ "$(</proc/1/comm)" = systemd ] ;;
esac`

// A unit that fails may hold the boot up for good, and is then for the checks to find.
const (
	bootPatience = time.Minute
	awaitLogins  = `until [ "$(</proc/1/comm)" = systemd ]; do sleep 0.1; done
until systemctl is-active --quiet multi-user.target 2>/dev/null && [ ! -e /run/nologin ] || ((SECONDS > %.0f)); do sleep 0.2; done`
)

// reboot starts the stopped nodes again, and any other that is on its way down.
func (r *Running) reboot(ctx context.Context, stopped []string) error {
	// A caller that stops waiting must not leave a node half started.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timescale.Of(startLimit))
	defer cancel()
	r.watch.locked(func() { r.watch.rebooting = true })
	defer r.watch.locked(func() { r.watch.rebooting, r.watch.reboots = false, r.watch.reboots+1 })
	r.watch.reading.Lock() // a gauge is a command, and must not run in a node that boots
	defer r.watch.reading.Unlock()
	started, err := r.startInOrder(ctx)
	if err != nil {
		return err
	}
	patience, stop := context.WithTimeout(ctx, timescale.Of(bootPatience))
	defer stop()
	giveUp, _ := patience.Deadline()
	var booting errgroup.Group
	for _, node := range started {
		booting.Go(func() error {
			if err := r.set.AwaitBoot(patience, node); err != nil && patience.Err() == nil {
				return err
			}
			if _, err := r.set.Exec(ctx, node, fmt.Sprintf(awaitLogins, time.Until(giveUp).Seconds()), ""); err != nil {
				return err
			}
			return r.set.Kind.Rebooted(ctx, r.set, node)
		})
	}
	if err := booting.Wait(); err != nil {
		r.watch.disturb(fmt.Errorf("starting %s again after a reboot: %w", strings.Join(stopped, " and "), err))
	}
	return r.watch.disturbed()
}

// startInOrder gives each node its own address back, since Docker hands out the lowest that is free.
func (r *Running) startInOrder(ctx context.Context) (started []string, err error) {
	nodes := r.Nodes()
	slices.SortStableFunc(nodes, func(a, b string) int { return r.watch.addresses[a].Compare(r.watch.addresses[b]) })
	for _, node := range nodes {
		stopped, err := r.inspect(ctx, node)
		for err == nil && !stopped && !r.up(ctx, node) {
			time.Sleep(100 * time.Millisecond)
			stopped, err = r.inspect(ctx, node)
		}
		if err != nil {
			return nil, err
		} else if !stopped {
			continue
		}
		r.Mark(node + " reboots")
		if _, err := r.set.Engine.ContainerStart(ctx, r.set.Container(node), client.ContainerStartOptions{}); err != nil {
			return nil, fmt.Errorf("starting %s again after a reboot: %w", node, err)
		}
		started = append(started, node)
	}
	return started, nil
}

func (r *Running) up(ctx context.Context, node string) bool {
	_, err := r.set.Exec(ctx, node, isUp, "")
	return err == nil
}

// Settle waits for every reboot that has begun, and returns how many the bed has had.
func (r *Running) Settle(ctx context.Context) (reboots int, err error) {
	limit := timescale.Of(startLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("a node has been going down for %s", limit))
	defer cancel()
	for waiting := r.Nodes(); len(waiting) > 0; {
		if err := cmp.Or(context.Cause(ctx), r.Alive(ctx)); err != nil {
			return 0, err
		}
		if r.up(ctx, waiting[0]) {
			waiting = waiting[1:]
		} else {
			time.Sleep(200 * time.Millisecond)
		}
	}
	err = r.Alive(ctx)
	r.watch.locked(func() { reboots = r.watch.reboots })
	return reboots, err
}

// Reboot reboots nodes together, and waits until they are back.
func (r *Running) Reboot(ctx context.Context, nodes []string) error {
	before, err := r.Settle(ctx)
	if err != nil {
		return err
	}
	var asking errgroup.Group
	for _, node := range nodes {
		asking.Go(func() error {
			_, err := r.set.Exec(ctx, node, "systemctl start --no-block --job-mode replace-irreversibly reboot.target", "")
			return err
		})
	}
	askErr := asking.Wait() // a node may go down before it answers
	after, err := r.Settle(ctx)
	if err == nil && after == before {
		err = fmt.Errorf("%s did not reboot: %w", strings.Join(nodes, " and "), cmp.Or(askErr, errors.New("systemd ignored the request")))
	}
	return err
}
