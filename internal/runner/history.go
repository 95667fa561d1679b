package runner

import (
	"context"
	"fmt"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// history is what the commits in the user's checkout say of a scenario that needs one.
type history struct {
	mended bool
	whyNot string
}

// histories is empty for a search through revisions, which must find out by running them.
func (f *Flags) histories(ctx context.Context, selected []scenario.Scenario, o proof.Options) map[string]history {
	all := map[string]history{}
	for _, s := range selected {
		if len(s.Needs()) == 0 || f.AnyRevision {
			continue
		}
		tree := o.Base[s.Needs()[0]]
		// Whoever brings a fix, or asks for the broken bed, has seen the fault come back.
		cameBack := o.Own.Given() || len(o.Candidate) > 0 || f.JudgesNoFix
		h := history{mended: !cameBack && tree.Has(ctx, s.Checkout.Mended)}
		if tree.Has(ctx, s.Checkout.Until) {
			h.whyNot = fmt.Sprintf("%s applies only to a checkout of %s from before commit %s", s.Name, s.Needs()[0], s.Checkout.Until)
		}
		all[s.Name] = h
	}
	return all
}
