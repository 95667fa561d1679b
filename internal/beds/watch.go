package beds

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/moby/moby/api/types/events"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

// watch is what has been seen to happen to a bed. A finding about the software needs a bed that nobody else touched.
type watch struct {
	stop    context.CancelFunc
	workers sync.WaitGroup
	// reviving is held while a node reboots.
	reviving sync.Mutex
	// reading keeps the readings of the gauges in order.
	reading sync.Mutex

	mu sync.Mutex
	// disturbance is the first thing that was done to the bed from outside.
	disturbance error
	// visited says that someone else has run a command in the bed since the latest change began.
	visited bool
	// limited says when a machine's limits were changed from outside.
	limited   error
	reboots   int
	rebooting bool
	addresses map[string]netip.Addr
	gauges    gauges
}

func (w *watch) locked(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}

func (w *watch) disturb(err error) {
	w.locked(func() { w.disturbance = cmp.Or(w.disturbance, err) })
}

func (w *watch) disturbed() (err error) {
	w.locked(func() { err = w.disturbance })
	return err
}

func (w *watch) end() {
	if w.stop != nil {
		w.stop()
		w.workers.Wait()
	}
}

// startWatch follows Docker's events and reads the gauges until the bed is kept or removed.
func (r *Running) startWatch(ctx context.Context) error {
	if err := r.Alive(ctx); err != nil { // which notes the addresses
		return err
	}
	ctx, r.watch.stop = context.WithCancel(context.WithoutCancel(ctx))
	stream := r.set.Engine.Events(ctx, client.EventsListOptions{Filters: client.Filters{}.Add("type", "container", "network")})
	r.watch.workers.Go(func() {
		for {
			select {
			case event := <-stream.Messages:
				r.notice(ctx, event)
			case err := <-stream.Err:
				if ctx.Err() == nil {
					r.watch.disturb(fmt.Errorf("the bed could not be watched, since Docker's events ended: %w", err))
				}
				return
			}
		}
	})
	r.watch.workers.Go(func() { r.readGaugesUntilDone(ctx) })
	return nil
}

var disturbances = map[events.Action]string{
	events.ActionPause:   "was paused",
	events.ActionKill:    "was stopped or restarted through Docker",
	events.ActionRestart: "was stopped or restarted through Docker",
}

func (r *Running) notice(ctx context.Context, event events.Message) {
	name, at := event.Actor.Attributes["name"], time.Unix(0, event.TimeNano).UTC().Format(time.TimeOnly)
	if event.Type == events.NetworkEventType {
		r.watch.locked(func() {
			if name == r.set.Name && event.Action == events.ActionConnect && !r.watch.rebooting {
				r.watch.disturbance = cmp.Or(r.watch.disturbance, fmt.Errorf("the bed was disturbed: a machine joined its network at %s", at))
			}
		})
		return
	}
	all := r.set.All()
	i := slices.IndexFunc(all, func(machine string) bool { return r.set.Container(machine) == name })
	command, isExec := strings.CutPrefix(string(event.Action), string(events.ActionExecCreate)+": ")
	switch {
	case i < 0:
	case disturbances[event.Action] != "":
		r.watch.disturb(fmt.Errorf("the bed was disturbed: %s %s at %s", all[i], disturbances[event.Action], at))
	case event.Action == events.ActionUpdate:
		r.watch.locked(func() {
			r.watch.limited = fmt.Errorf("the bed was disturbed: %s had its limits changed through Docker at %s", all[i], at)
		})
	case event.Action == events.ActionDie:
		// The script that rebooted the node may be waiting for it.
		r.watch.workers.Go(func() { _ = r.Alive(ctx) })
	case event.Action == events.ActionExtractToDir, isExec && !strings.HasPrefix(command, machines.Mark):
		r.watch.locked(func() { r.watch.visited = true })
	}
}
