package beds

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

const gaugePeriod = 5 * time.Second

// The loop takes about 25 ms of a core. How long it takes by the clock says what any program there gets.
const gaugeScript = `TIMEFORMAT='%R %U %S'
{ time for ((i = 0; i < 20000; i++)); do :; done; } 2>&1
stat --file-system --format '%n %T %a %S %c %d' / /var /tmp /run`

func (r *Running) readGaugesUntilDone(ctx context.Context) {
	for tick := time.Tick(timescale.Of(gaugePeriod)); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			r.readGauges(ctx, withCoreTime)
		}
	}
}

// depth says whether a reading asks Docker for the node's core time, which takes an older engine up to a second.
type depth bool

const withCoreTime, quickly depth = true, false

// readGauges passes over a node that has stopped, since Alive tells of that.
func (r *Running) readGauges(ctx context.Context, how depth) {
	r.watch.reading.Lock()
	defer r.watch.reading.Unlock()
	ctx, cancel := context.WithTimeoutCause(ctx, timescale.Of(30*time.Second), errNoTurn)
	defer cancel()
	var readers sync.WaitGroup
	for _, node := range r.Nodes() {
		readers.Go(func() {
			out, _ := r.set.Exec(ctx, node, gaugeScript, "")
			now, ok := parseReading(out)
			if !ok && !errors.Is(context.Cause(ctx), errNoTurn) {
				return
			}
			if now.node, now.at = node, time.Now(); how == withCoreTime {
				now.used = r.coreTime(ctx, node)
			}
			r.watch.locked(func() { r.watch.gauges.add(now, r.watch.visited) })
		})
	}
	readers.Wait()
}

// errNoTurn is a gauge that got too little of a core to finish. Its reading is a share of 0.
var errNoTurn = errors.New("the gauge did not finish")

func parseReading(out string) (now reading, ok bool) {
	const leastRoom = 256 << 10
	times, disks, _ := strings.Cut(out, "\n")
	var elapsed, user, system float64
	if _, err := fmt.Sscan(times, &elapsed, &user, &system); err != nil || elapsed == 0 {
		return now, false
	}
	now.share, now.disksRead = min((user+system)/elapsed, 1), true
	for line := range strings.Lines(disks) {
		var path, kind string
		var blocks, blockSize, inodes, freeInodes uint64
		if _, err := fmt.Sscan(line, &path, &kind, &blocks, &blockSize, &inodes, &freeInodes); err != nil {
			continue
		}
		if blocks*blockSize < leastRoom || inodes > 0 && freeInodes == 0 {
			now.full = append(now.full, disk{path: path, own: kind == "tmpfs", free: blocks * blockSize, freeInodes: freeInodes})
		}
	}
	return now, true
}

// coreTime is how much of the cores a node has used since it started, or 0 if Docker does not say.
func (r *Running) coreTime(ctx context.Context, node string) time.Duration {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timescale.Of(10*time.Second))
	defer cancel()
	answer, err := r.set.Engine.ContainerStats(ctx, r.set.Container(node), client.ContainerStatsOptions{})
	if err != nil {
		return 0
	}
	defer func() { _ = answer.Body.Close() }()
	var stats container.StatsResponse
	_ = json.NewDecoder(answer.Body).Decode(&stats)
	return time.Duration(stats.CPUStats.CPUUsage.TotalUsage)
}

// Changing runs a change, and holds it responsible for any disk of the bed's own that fills meanwhile.
func (r *Running) Changing(ctx context.Context, change func() error) error {
	r.readGauges(ctx, quickly)
	r.watch.locked(func() {
		r.watch.visited = false
		r.watch.gauges.beginChange()
	})
	defer r.watch.locked(func() { r.watch.gauges.changing = false })
	defer r.readGauges(ctx, quickly)
	return change()
}

// FullDisk returns an error if a disk has been full for which no change is responsible, or is full by the latest one.
func (r *Running) FullDisk(ctx context.Context) (err error) {
	r.readGauges(ctx, quickly)
	r.watch.locked(func() { err = r.watch.gauges.fullDisk() })
	return err
}

// Slowness is how many times longer than usual the bed's work has taken since then, for want of cores.
func (r *Running) Slowness(since time.Time) (factor float64) {
	r.watch.locked(func() { factor = r.watch.gauges.slowness(since) })
	return factor
}

// Starved returns an error if others have kept the cores from the bed for most of the time since then.
func (r *Running) Starved(ctx context.Context, since time.Time) error {
	cores := r.lab.Cores(ctx)
	var err, limited error
	measure := func() {
		r.watch.locked(func() { err, limited = r.watch.gauges.starved(since, cores), r.watch.limited })
	}
	// A short step has few readings, which may have met an unlucky moment.
	for measure(); err != nil && time.Since(since) < timescale.Of(leastStarvation) && ctx.Err() == nil; measure() {
		time.Sleep(time.Second)
		r.readGauges(ctx, withCoreTime)
	}
	return cmp.Or(err, limited)
}
