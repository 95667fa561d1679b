package runner

import (
	"context"
	"fmt"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// history is what the commits in the user's checkout say of a scenario that needs one.
type history struct {
	mended bool
	whyNot string
}

// histories is empty for a search through revisions, which must find out by running them. Where a tree cannot
// tell, the scenario gets a caveat.
func (f *Flags) histories(ctx context.Context, selected []scenario.Scenario, o proof.Options) map[string]history {
	all := map[string]history{}
	for i, s := range selected {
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
		for _, commit := range []string{s.Checkout.Mended, s.Checkout.Until} {
			if commit != "" && !cameBack && !o.ExpectMended && h == (history{}) && !tree.HasWholeHistory(ctx) {
				selected[i].Caveats = append(slices.Clone(selected[i].Caveats), fmt.Sprintf(
					"The tree lacks its history, so it may have commit %s, which ends this fault. Run git fetch --unshallow there, or give --expect mended.", commit))
			}
		}
		all[s.Name] = h
	}
	return all
}
