package runner

import (
	"cmp"
	"context"
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/outfolder"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// Break brings up the broken bed of a plan's one scenario, keeps it, and returns the exit code.
func Break(ctx context.Context, plan Plan, printer *ui.Printer) (code int, err error) {
	s := plan.Scenarios[0]
	if options, whyNot := plan.fit(s); whyNot != "" || options.ExpectMended {
		return 0, usage.Mistake(errors.New(cmp.Or(whyNot, s.Name+" is mended in this version of Kubernetes")))
	}
	outcome, err := withoutResults(ctx, plan, printer, proof.Break)
	if outcome.Verdict == result.Error || outcome.Verdict == result.Skipped {
		return 0, errors.New(outcome.Message)
	}
	return exit.ForResults([]result.Result{outcome}), err
}

// withoutResults saves only evidence, since a failure without its control and fix proves nothing.
func withoutResults(ctx context.Context, plan Plan, printer *ui.Printer, part partOfProof) (_ result.Result, err error) {
	s := plan.Scenarios[0]
	out, err := takeOut(ctx, plan, printer)
	if err != nil {
		return result.Result{}, err
	}
	if err := outfolder.Reset(plan.Options.Out, s.Name); err != nil {
		return result.Result{}, errors.Join(err, out.Release())
	}
	defer func() { err = cmp.Or(err, out.Release(s.Name)) }()
	lab, err := beds.Open(ctx)
	if err != nil {
		return result.Result{}, err
	}
	defer func() { err = cmp.Or(err, lab.Close(ctx)) }()
	return perform(ctx, part, lab, s, plan.Options, observer{Progress: printer.Scenario(s.Name, s.Title, false)}), nil
}
