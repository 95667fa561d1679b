package beds

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressTellsTheLatestNewsOnceAPeriod(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told []string
		start := time.Now()
		p := &progress{rest: &strings.Builder{}, period: 10 * time.Second}
		p.tell = func(news string) { told = append(told, fmt.Sprint(news, " at ", time.Since(start))) }
		for _, task := range []struct {
			name  string
			takes time.Duration
		}{{"first", time.Second}, {"quick", time.Second}, {"slow", time.Minute}, {"next", time.Second}, {"last", 0}} {
			_, _ = fmt.Fprintln(p, progressMark+task.name)
			time.Sleep(task.takes)
		}
		p.end()
		time.Sleep(time.Minute)
		p.end() // for its lock
		if want := []string{"first at 0s", "slow at 10s", "next at 1m2s"}; !slices.Equal(told, want) {
			t.Errorf("told %q, want %q", told, want)
		}
	})
}

func TestProgressLosesNoOtherOutputHoweverItIsCut(t *testing.T) {
	plain := []string{"fatal: x\n", "\n", "::prog\n", "see " + progressMark + "y\n", progressMark + strings.Repeat("long", 200) + "\n"}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var written, want, rest strings.Builder
		for range 12 {
			line := progressMark + "task\n"
			if random.IntN(3) > 0 {
				line = plain[random.IntN(len(plain))]
				want.WriteString(line)
			}
			written.WriteString(line)
		}
		p := &progress{rest: &rest, tell: func(string) {}, period: time.Hour}
		for piece := range slices.Chunk([]byte(written.String()+"::"), 1+random.IntN(40)) {
			_, _ = p.Write(piece)
		}
		if p.end(); rest.String() != want.String()+"::" {
			t.Fatalf("seed %d: %q became %q", seed, written.String(), rest.String())
		}
	}
}
