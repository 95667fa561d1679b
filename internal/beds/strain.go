package beds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

const (
	// leastShare is the part of a core below which a program misses the windows of a sound bed.
	leastShare = 0.2
	// ownLoad is the part of all cores above which a bed is itself to blame for their being busy.
	ownLoad = 1.0 / 3
	// leastReadings keeps one unlucky moment from passing for starvation.
	leastReadings = 3
)

// reading is one look at a node's disks and cores.
type reading struct {
	node string
	at   time.Time
	// share is the part of a core that a program got.
	share float64
	// used is the node's time on the cores so far.
	used time.Duration
	full []disk
}

type disk struct {
	path string
	// own says that only this node writes to it. The others are the machine's.
	own              bool
	free, freeInodes uint64
}

// gauges says from a bed's readings whether it was under a strain that is not of its own making.
type gauges struct {
	readings map[string][]reading // by node
	// changing says that a change is under way. It is responsible only if nobody else has been in the bed since.
	changing     bool
	visitsBefore int
	// filled holds the disks, as node and path, that a change has filled.
	filled   [][2]string
	fullDisk error
}

func (g *gauges) add(now reading, visits int) {
	if g.readings == nil {
		g.readings = map[string][]reading{}
	}
	g.readings[now.node] = append(g.readings[now.node], now)
	for _, d := range now.full {
		switch key := [2]string{now.node, d.path}; {
		case slices.Contains(g.filled, key):
		case d.own && g.changing && visits == g.visitsBefore:
			g.filled = append(g.filled, key)
		default:
			g.fullDisk = cmp.Or(g.fullDisk, fmt.Errorf("the bed was sick: %s on %s was full at %s (%d KiB and %d inodes free), and not by the step's own doing",
				d.path, now.node, now.at.UTC().Format(time.TimeOnly), d.free>>10, d.freeInodes))
		}
	}
}

func (g *gauges) starved(since time.Time, cores int) error {
	var busyCores float64
	worstNode, worstShare := "", 1.0
	for _, node := range slices.Sorted(maps.Keys(g.readings)) {
		readings := slices.DeleteFunc(slices.Clone(g.readings[node]), func(r reading) bool { return r.at.Before(since) })
		if len(readings) < leastReadings {
			continue
		}
		var used time.Duration
		for i, r := range readings[1:] {
			used += max(r.used-readings[i].used, 0) // a reboot starts the count again
		}
		busyCores += used.Seconds() / readings[len(readings)-1].at.Sub(readings[0].at).Seconds()
		slices.SortFunc(readings, func(a, b reading) int { return cmp.Compare(a.share, b.share) })
		if median := readings[len(readings)/2].share; median < worstShare {
			worstNode, worstShare = node, median
		}
	}
	scale, _ := timescale.Factor()
	if worstShare*scale >= leastShare || busyCores >= ownLoad*float64(cores) {
		return nil
	}
	return fmt.Errorf("the bed was starved: for most of the step a program on %s got %.0f%% of a core, while the bed used %.1f of %d cores; "+
		"stop other work, lower --jobs, or set KUBEREPRO_TIME_SCALE", worstNode, 100*worstShare, busyCores, cores)
}
