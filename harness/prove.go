// Package harness proves scenarios, as a Ginkgo suite or one at a time. Its subpackages describe them.
package harness

import (
	"context"
	"io"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
)

// Options are those of `kuberepro run`, by the same names.
type Options struct {
	Full, Keep, AllowSkip, Temporary bool
	// Out defaults to _artifacts. Calls with the same Out take turns, so give each its own to run them side by side.
	Out, Expect, Fix            string
	Kubernetes                  string
	Set, Base, Candidate, Allow []string
	// Progress, if not nil, receives the steps as they happen.
	Progress io.Writer
}

// Prove proves one scenario. Whatever goes wrong is in the result's verdict and message.
func Prove(ctx context.Context, s scenario.Scenario, o Options) result.Result {
	flags := runner.Defaults()
	flags.All, flags.Full, flags.Keep, flags.AllowSkip = true, o.Full, o.Keep, o.AllowSkip
	flags.Expect, flags.Fix, flags.Allow, flags.Temporary = o.Expect, o.Fix, o.Allow, o.Temporary
	if o.Out != "" {
		flags.SetOut(o.Out)
	}
	flags.Set, flags.Base, flags.Candidate, flags.Kubernetes = o.Set, o.Base, o.Candidate, o.Kubernetes
	plan, err := flags.Plan(ctx, []scenario.Scenario{s})
	if err != nil {
		return proof.Prevented(s, plan.Options, err)
	}
	if o.Progress == nil {
		o.Progress = io.Discard
	}
	plan.WaitForOut = true
	run, err := runner.Start(ctx, plan, ui.New(o.Progress))
	if err != nil {
		return proof.Prevented(s, plan.Options, err)
	}
	run.ProveAll(ctx)
	err = run.Close(ctx)
	outcome := run.Results()[0]
	if err != nil && outcome.Accepted {
		outcome.Verdict, outcome.Accepted, outcome.Message = result.Error, false, err.Error()
	}
	return outcome
}
