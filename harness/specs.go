package harness

import (
	"context"
	"fmt"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

const containerText = "scenario"

// ginkgoFilter asks Ginkgo which scenarios pass its --focus, --label-filter and the like. The plan is made of those
// alone, so that results.json, the shards and the check of --set know of no others.
func ginkgoFilter(all []scenario.Scenario, config types.SuiteConfig) func(scenario.Scenario) bool {
	// Ginkgo builds a container again for the real run, which finds this one empty.
	defer func() { all = nil }()
	ginkgo.Describe(containerText, func() {
		for _, s := range all {
			ginkgo.It(s.Name, ginkgo.Label(s.Labels()...), func() {})
		}
	})
	passes := map[string]bool{}
	for _, spec := range ginkgo.PreviewSpecs(suiteName, config).SpecReports {
		if spec.State == types.SpecStatePassed {
			passes[spec.LeafNodeText] = true
		}
	}
	return func(s scenario.Scenario) bool { return passes[s.Name] }
}

// declareSpecs gives Ginkgo a spec for each attempt, to be handed out lane by lane. Their texts are those that
// ginkgoFilter showed it, so its filters choose as they did for the plan.
func (p *process) declareSpecs(lanes []runner.Lane) {
	for i, lane := range lanes {
		ginkgo.Describe(containerText, ginkgo.Ordered, ginkgo.ContinueOnFailure, ginkgo.SpecPriority(len(lanes)-i), func() {
			for _, attempt := range lane {
				labels := ginkgo.Label(attempt.Scenario.Labels()...)
				if p.plan.Repeat > 1 {
					labels = append(labels, fmt.Sprint("#", attempt.Number))
				}
				ginkgo.It(attempt.Scenario.Name, labels, func(ctx context.Context) { p.prove(ctx, attempt) })
			}
		})
	}
}

// prove is a whole proof in one spec, so that nothing can part a fix from its failure.
func (p *process) prove(ctx context.Context, attempt runner.Attempt) {
	p.abortIfStopped()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)()
	outcome := p.worker.Prove(ctx, attempt, runner.Caller{
		Began: func(step result.Step) { ginkgo.By(plain.Text(ui.Title(step))) },
		Ended: func(step result.Step) {
			heading := ui.Outcome(step) + "  " + ui.Sentence(step)
			ginkgo.AddReportEntry(plain.Text(heading), plain.Text(step.Evidence), ginkgo.ReportEntryVisibilityFailureOrVerbose)
		},
		Defer: func(cleanUp runner.CleanUp) { ginkgo.DeferCleanup(cleanUp) },
	})
	ginkgo.AddReportEntry("verdict", string(outcome.Verdict), ginkgo.ReportEntryVisibilityFailureOrVerbose)
	p.abortIfStopped()
	if outcome.Accepted && (outcome.Verdict == result.Skipped || outcome.Verdict == result.NotApplicable) {
		ginkgo.Skip(outcome.Message)
	}
	gomega.Expect(outcome).To(Pass())
}

func (p *process) abortIfStopped() {
	if p.ctx.Err() != nil {
		ginkgo.AbortSuite("interrupted")
	}
}
