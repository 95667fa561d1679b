package runner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// observer prints a proof without its secrets, and passes each step's start on to began, if that is not nil.
type observer struct {
	ui.Progress
	began    chan<- result.Step
	settings []proof.Setting
}

func (o observer) Note(text string) { o.Progress.Note(redact.Secrets(text)) }

func (o observer) Began(step result.Step) {
	if step = o.stepWithoutSecrets(step); o.began != nil {
		o.began <- step
	}
	o.Progress.Began(step)
}

func (o observer) Ended(step result.Step) { o.Progress.Ended(o.stepWithoutSecrets(step)) }

func (o observer) withoutSecrets(r result.Result) result.Result {
	r.Message, r.Steps = o.hideSettings(r.Message), slices.Clone(r.Steps)
	for i, step := range r.Steps {
		r.Steps[i] = o.stepWithoutSecrets(step)
	}
	return report.WithoutSecrets(r)
}

func (o observer) stepWithoutSecrets(step result.Step) result.Step {
	step.Name, step.Message = o.hideSettings(step.Name), o.hideSettings(step.Message)
	return report.StepWithoutSecrets(step)
}

// hideSettings is for a step's name, which holds each --set unquoted, so that only we know where its value ends.
func (o observer) hideSettings(text string) string {
	for _, s := range o.settings {
		if redact.Secrets(s.Name+"="+strconv.Quote(s.Value)) == s.Name+"="+strconv.Quote(redact.Mark) {
			text = strings.ReplaceAll(text, s.Name+"="+s.Value, s.Name+"="+redact.Mark)
		}
	}
	return text
}
