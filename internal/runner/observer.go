package runner

import (
	"context"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// partOfProof is proof.Prove, proof.Break or proof.Classify.
type partOfProof func(context.Context, proof.Lab, scenario.Scenario, proof.Options, proof.Observer) result.Result

// perform is the only way into the engine, so that no secret comes out of it.
func perform(ctx context.Context, part partOfProof, lab *beds.Lab, s scenario.Scenario, options proof.Options, o observer) result.Result {
	return report.WithoutSecrets(part(ctx, lab, s, options, o))
}

// observer prints a proof without its secrets, and tells its caller of each step.
type observer struct {
	ui.Progress
	caller Caller
}

func (o observer) Note(text string) { o.Progress.Note(redact.Secrets(text)) }

func (o observer) Began(step result.Step) {
	if step = report.StepWithoutSecrets(step); o.caller.Began != nil {
		o.caller.Began(step)
	}
	o.Progress.Began(step)
}

func (o observer) Ended(step result.Step) {
	if step = report.StepWithoutSecrets(step); o.caller.Ended != nil {
		o.caller.Ended(step)
	}
	o.Progress.Ended(step)
}
