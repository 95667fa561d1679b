package beds

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/internal/proof"
)

func TestParseReading(t *testing.T) {
	const out = `0.100 0.020 0.005
/ fuseblk 63 4096 100 50
/var ext2/ext3 64 4096 100 50
/tmp tmpfs 1000 4096 100 0
/run btrfs 1000 4096 0 0
stat: cannot read file system information
`
	now, ok := parseReading(out)
	want := []disk{{path: "/", free: 252 << 10, freeInodes: 50}, {path: "/tmp", own: true, free: 4000 << 10}}
	if !ok || now.share != 0.25 || !slices.Equal(now.full, want) {
		t.Errorf("got %+v, %v", now, ok)
	}
	for _, out := range []string{"", "OCI runtime exec failed", "0.000 0.000 0.000\n"} {
		if now, ok := parseReading(out); ok {
			t.Errorf("%q gives %+v", out, now)
		}
	}
}

func TestWhoFilledADisk(t *testing.T) {
	tmp := []disk{{path: "/tmp", own: true}}
	for story, want := range map[string]string{
		"free change free end":             "nobody",
		"change full end full":             "the change",
		"change full free end":             "nobody",
		"change full end unread full":      "the change",
		"change full end change full end":  "nobody", // it was the trigger's, and is not the fix's
		"change full end free full":        "others",
		"change end full":                  "others",
		"full free change end":             "others",
		"change visit full end":            "others",
		"change machine-full end":          "others",
		"change full end node2-full":       "others",
		"change full end node2-free full":  "the change",
		"change full end change free full": "the change",
	} {
		var g gauges
		visited := false
		for word := range strings.FieldsSeq(story) {
			switch word {
			case "change":
				g.beginChange()
			case "end":
				g.changing = false
			case "visit":
				visited = true
			default:
				g.add(map[string]reading{
					"free":         {node: "node1", disksRead: true},
					"unread":       {node: "node1"},
					"full":         {node: "node1", disksRead: true, full: tmp},
					"machine-full": {node: "node1", disksRead: true, full: []disk{{path: "/var"}}},
					"node2-free":   {node: "node2", disksRead: true},
					"node2-full":   {node: "node2", disksRead: true, full: tmp},
				}[word], visited)
			}
		}
		got, err := "others", g.fullDisk()
		if err == nil {
			got = "nobody"
		} else if errors.Is(err, proof.ErrFilled) {
			got = "the change"
		}
		if got != want {
			t.Errorf("%s: it is full by %s, want %s (%v)", story, got, want, err)
		}
	}
}

func TestAReadingWithoutCoreTimeCountsForNothing(t *testing.T) {
	var readings []reading
	for i, used := range []time.Duration{0, 100, 0, 101, 0, 102, 0} {
		readings = append(readings, reading{at: time.Unix(int64(i), 0), used: used * time.Second})
	}
	if cores := coresUsed(readings); cores != 0.5 {
		t.Errorf("got %v cores, want 0.5", cores)
	}
	if cores := coresUsed(readings[:3]); cores != 0 {
		t.Errorf("one count gives %v cores", cores)
	}
}

func TestStarvation(t *testing.T) {
	start := time.Now()
	for name, c := range map[string]struct {
		shares []float64 // of node2, at each reading
		busy   float64   // the cores that each of the two nodes keeps busy
		from   int       // the first reading of the step
		scale  string
		says   string
		slow   float64
	}{
		"no reading":           {slow: 1},
		"busy cores":           {shares: []float64{0.1, 0.3, 0.07}, slow: 4},
		"unlucky moments":      {shares: []float64{0.01, 0.9, 0.05, 0.8, 0.5}, slow: 1},
		"starved":              {shares: []float64{0.9, 0.05, 0.04}, busy: 0.05, says: "on node2 got 5% of a core, while the bed used 0.1 of 2 cores", slow: 5},
		"one gauge hangs":      {shares: []float64{0}, says: "got 0% of a core", slow: 5},
		"in an earlier step":   {shares: []float64{0.01, 0.01, 0.01, 0.9, 0.9}, from: 3, slow: 1},
		"by its own load":      {shares: []float64{0.05, 0.05, 0.05}, busy: 0.4, slow: 5},
		"with time to make up": {shares: []float64{0.05, 0.05, 0.05}, scale: "8", slow: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("KUBEREPRO_TIME_SCALE", c.scale)
			var g gauges
			for i, share := range c.shares {
				passed := time.Duration(i) * gaugePeriod
				used := time.Duration(c.busy * float64(passed))
				g.add(reading{node: "node1", at: start.Add(passed), share: 1, used: used}, false)
				g.add(reading{node: "node2", at: start.Add(passed), share: share, used: used}, false)
			}
			since := start.Add(time.Duration(c.from) * gaugePeriod)
			if slow := g.slowness(since); slow != c.slow {
				t.Errorf("it is %v times slower, want %v", slow, c.slow)
			}
			err := g.starved(since, 2)
			if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
		})
	}
}
