package runner

import (
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// observer prints a proof without its secrets, and passes each step's start on to began, if that is not nil.
type observer struct {
	ui.Progress
	began chan<- result.Step
}

func (o observer) Began(step result.Step) {
	if o.began != nil {
		o.began <- step
	}
	o.Progress.Began(step)
}

func (o observer) Ended(step result.Step) { o.Progress.Ended(stepWithoutSecrets(step)) }

func withoutSecrets(r result.Result) result.Result {
	r.Message = redact.Secrets(r.Message)
	for i, step := range r.Steps {
		r.Steps[i] = stepWithoutSecrets(step)
	}
	return r
}

func stepWithoutSecrets(step result.Step) result.Step {
	step.Name, step.Message, step.Evidence = redact.Secrets(step.Name), redact.Secrets(step.Message), redact.Secrets(step.Evidence)
	return step
}
