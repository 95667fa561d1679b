package catalog

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

const (
	usualWait   = 3 * time.Minute
	longestWait = 30 * time.Minute
	waitPause   = 300 * time.Millisecond
)

func (b *builder) wait(given format.Wait, at format.Place) (scenario.Step, []scenario.Command) {
	if given.Within < 0 || given.Within > longestWait {
		b.problem(at.Key("within"), fmt.Sprintf("give a time from 0s to %s", longestWait))
	}
	what := cmp.Or(given.What, b.namedChecks[given.Use].given.What, "the pods")
	return waitFor(what, b.check(given.Check, at), cmp.Or(given.Within, usualWait)), []scenario.Command{{Where: "Wait for " + what}}
}

// waitFor asks until the answer is yes. No answer counts as not yet, since what is awaited may be the very server.
func waitFor(what string, probe scenario.Probe, within time.Duration) scenario.Step {
	return func(ctx context.Context, b *bed.Bed) error {
		limit := timescale.Of(within)
		bounded, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		for seen := "it gave no answer"; ; {
			finding, err := probe(bounded, b)
			switch {
			case err == nil && finding.Holds:
				return nil
			case err == nil:
				seen = finding.Seen
			case bounded.Err() == nil:
				seen = err.Error()
			}
			select {
			case <-bounded.Done():
				return cmp.Or(context.Cause(ctx), fmt.Errorf("waited %s in vain for %s: %s", limit, what, seen))
			case <-time.After(waitPause):
			}
		}
	}
}
