package beds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/proof"
)

const (
	// fairShare is the part of a core that the scenarios' windows allow for.
	fairShare = 0.4
	// leastShare is the part below which more time cannot be trusted to make up for it. Beds on two cores that
	// also compile Kubernetes get about twice this.
	leastShare = 0.08
	// ownLoad is the part of all cores above which a bed is itself to blame for their being busy.
	ownLoad = 1.0 / 3
	// leastStarvation keeps one unlucky moment from passing for starvation.
	leastStarvation = 10 * time.Second
)

// reading is one look at a node's disks and cores.
type reading struct {
	node string
	at   time.Time
	// share is the part of a core that a program got.
	share float64
	// used is the node's time on the cores so far, or 0 if that is not known.
	used time.Duration
	// full holds those of the disks that are, if they could be read.
	full      []disk
	disksRead bool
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
	// changes counts those that have begun, and changing says that the latest is under way.
	changes  int
	changing bool
	// filled holds the disks that are full by a change's doing, and that change's number.
	filled map[place]int
	// sickness is the first disk that was full for another reason.
	sickness error
}

type place struct{ node, path string }

func (g *gauges) beginChange() { g.changes, g.changing = g.changes+1, true }

// add holds a change responsible for a full disk only if nobody else has been in the bed since it began.
func (g *gauges) add(now reading, visited bool) {
	if g.readings == nil {
		g.readings, g.filled = map[string][]reading{}, map[place]int{}
	}
	g.readings[now.node] = append(g.readings[now.node], now)
	if now.disksRead {
		maps.DeleteFunc(g.filled, func(p place, _ int) bool {
			return p.node == now.node && !slices.ContainsFunc(now.full, func(d disk) bool { return d.path == p.path })
		})
	}
	for _, d := range now.full {
		switch at := (place{now.node, d.path}); {
		case g.filled[at] > 0:
		case d.own && g.changing && !visited:
			g.filled[at] = g.changes
		default:
			g.sickness = cmp.Or(g.sickness, fmt.Errorf("the bed was sick: %s on %s was full at %s (%d KiB and %d inodes free), and not by the step's own doing",
				d.path, now.node, now.at.UTC().Format(time.TimeOnly), d.free>>10, d.freeInodes))
		}
	}
}

func (g *gauges) fullDisk() error {
	var places []string
	for at, change := range g.filled {
		if change == g.changes {
			places = append(places, at.path+" on "+at.node)
		}
	}
	if slices.Sort(places); g.sickness == nil && len(places) > 0 {
		return fmt.Errorf("%s %w", places[0], proof.ErrFilled)
	}
	return g.sickness
}

// load gives the node that got the least of a core for most of the time since then, and the cores that the bed kept busy.
func (g *gauges) load(since time.Time) (worstNode string, worstShare, busyCores float64) {
	worstShare = 1
	for _, node := range slices.Sorted(maps.Keys(g.readings)) {
		readings := slices.DeleteFunc(slices.Clone(g.readings[node]), func(r reading) bool { return r.at.Before(since) })
		if len(readings) == 0 {
			continue
		}
		busyCores += coresUsed(readings)
		slices.SortFunc(readings, func(a, b reading) int { return cmp.Compare(a.share, b.share) })
		if median := readings[len(readings)/2].share; median < worstShare {
			worstNode, worstShare = node, median
		}
	}
	return worstNode, worstShare, busyCores
}

// coresUsed is how many cores a node kept busy over its readings.
func coresUsed(readings []reading) float64 {
	readings = slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return r.used == 0 })
	var used, span time.Duration
	for i := 1; i < len(readings); i++ {
		used += max(readings[i].used-readings[i-1].used, 0) // a reboot starts the count again
		span += readings[i].at.Sub(readings[i-1].at)
	}
	return used.Seconds() / max(span, time.Millisecond).Seconds()
}

func (g *gauges) slowness(since time.Time) float64 {
	_, share, _ := g.load(since)
	scale, _ := timescale.Factor()
	return max(1, fairShare/max(share*scale, leastShare))
}

func (g *gauges) starved(since time.Time, cores int) error {
	worstNode, worstShare, busyCores := g.load(since)
	scale, _ := timescale.Factor()
	if worstShare*scale >= leastShare || busyCores >= ownLoad*float64(cores) {
		return nil
	}
	return fmt.Errorf("the bed was starved: for most of the step a program on %s got %.0f%% of a core, while the bed used %.1f of %d cores; "+
		"stop other work, lower --jobs, or set KUBEREPRO_TIME_SCALE", worstNode, 100*worstShare, busyCores, cores)
}
