package beds

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/moby/moby/api/types/events"

	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/proof"
)

func event(machine string, action events.Action) events.Message {
	return events.Message{Type: events.ContainerEventType, Action: action, Actor: events.Actor{Attributes: map[string]string{"name": machine}}}
}

func TestAliveSaysWhatBecameOfAMachine(t *testing.T) {
	exits := func(machine string, code int) func(*daemon) {
		return func(d *daemon) { d.containers[machine].exit(code) }
	}
	joined := event(simulatedBed, events.ActionConnect)
	joined.Type = events.NetworkEventType
	ours, theirs := events.Action("exec_create: "+machines.Mark+" bash -c reboot"), events.Action("exec_create: reboot")
	for name, c := range map[string]struct {
		event    events.Message
		then     func(*daemon)
		says     string
		shutDown bool
	}{
		"nothing happens":            {},
		"another bed is paused":      {event: event("other-node1", events.ActionPause)},
		"someone looks in":           {event: event("bed-node1", theirs)},
		"it was paused":              {event: event("bed-node2", events.ActionPause), says: "node2 was paused at"},
		"the console was paused":     {event: event("bed-console", events.ActionPause), says: "console was paused at"},
		"it was restarted":           {event: event("bed-node1", events.ActionRestart), says: "node1 was stopped or restarted through Docker"},
		"it was off the network":     {event: joined, says: "joined its network"},
		"it is paused":               {then: func(d *daemon) { d.containers["node1"].Paused = true }, says: "node1 is paused"},
		"it is removed":              {then: func(d *daemon) { delete(d.containers, "node1") }, says: "the bed is gone"},
		"it has moved":               {then: func(d *daemon) { d.containers["node1"].address = netip.MustParseAddr("192.0.2.99") }, says: "and had 192.0.2.5"},
		"it is killed":               {then: exits("node1", 137), says: "the bed died: node1 is exited (exit code 137)"},
		"the console cannot reboot":  {then: exits("console", exitOfReboot), says: "the bed died: console"},
		"we reboot it":               {event: event("bed-node1", ours), then: exits("node1", exitOfReboot)},
		"we power it off":            {event: event("bed-node1", ours), then: exits("node1", exitOfPowerOff), says: "node1 was shut down", shutDown: true},
		"a visitor reboots it":       {event: event("bed-node1", theirs), then: exits("node1", exitOfReboot), says: "a command from outside"},
		"a visitor powers it off":    {event: event("bed-console", theirs), then: exits("node1", exitOfPowerOff), says: "a command from outside"},
		"Docker's signal powers off": {event: event("bed-node1", events.ActionKill), then: exits("node1", exitOfPowerOff), says: "through Docker"},
	} {
		t.Run(name, func(t *testing.T) {
			r, d := simulate(t)
			if r.notice(t.Context(), c.event); c.then != nil {
				c.then(d)
			}
			err := r.Alive(t.Context())
			if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) || errors.Is(err, proof.ErrShutDown) != c.shutDown {
				t.Errorf("got %v, want %q", err, c.says)
			}
		})
	}
}

func TestNodesThatRebootTogetherKeepTheirAddresses(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 3))
	for range 12 {
		r, d := simulate(t)
		before, wantStarts, rebooted := map[string]netip.Addr{}, map[string]int{}, false
		for _, node := range r.Nodes() {
			c := d.containers[node]
			before[node], wantStarts[node] = c.address, 2
			switch random.IntN(3) {
			case 0:
				wantStarts[node] = 1
			case 1:
				c.exit(exitOfReboot)
			case 2:
				c.stopping = exitOfReboot
			}
			rebooted = rebooted || wantStarts[node] == 2
		}
		if reboots, err := r.Settle(t.Context()); err != nil || (reboots > 0) != rebooted {
			t.Fatalf("got %d reboots and %v, for the starts %v", reboots, err, wantStarts)
		}
		for _, node := range r.Nodes() {
			if c := d.containers[node]; !c.Running || c.address != before[node] || c.starts != wantStarts[node] {
				t.Errorf("%s is %+v, want it running at %s after %d starts", node, c, before[node], wantStarts[node])
			}
		}
	}
}

func TestTheWatchStartsANodeThatAScriptWaitsFor(t *testing.T) {
	r, d := simulate(t)
	d.containers["node3"].exit(exitOfReboot)
	r.notice(t.Context(), event("bed-node3", events.ActionDie))
	if r.watch.workers.Wait(); !d.containers["node3"].Running {
		t.Error("it stays down")
	}
}

func TestChangedLimitsCountOnlyAgainstWhatNeedsTime(t *testing.T) {
	r, _ := simulate(t)
	r.notice(t.Context(), event("bed-node1", events.ActionUpdate))
	if alive, starved := r.Alive(t.Context()), r.Starved(t.Context(), time.Now()); alive != nil || starved == nil {
		t.Errorf("Alive gives %v, and Starved %v", alive, starved)
	}
}
