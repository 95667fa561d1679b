package report

import (
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

func runWithoutSecrets(run result.Run) result.Run {
	run.Scenarios = mapped(run.Scenarios, WithoutSecrets)
	return run
}

// WithoutSecrets returns a copy of a result with all its free text redacted.
func WithoutSecrets(r result.Result) result.Result {
	redactEach(&r.Message, &r.Title, &r.Report, &r.Cause)
	r.Fixes, r.NonFixes, r.StandIns = mapped(r.Fixes, redact.Secrets), mapped(r.NonFixes, redact.Secrets), mapped(r.StandIns, redact.Secrets)
	r.Steps, r.Caveats = mapped(r.Steps, StepWithoutSecrets), mapped(r.Caveats, redact.Secrets)
	r.Repeats = mapped(r.Repeats, func(repeat result.Repeat) result.Repeat {
		redactEach(&repeat.Message)
		return repeat
	})
	r.Advice = mapped(r.Advice, func(advice result.Advice) result.Advice {
		redactEach(&advice.Name, &advice.Caution, &advice.Why)
		advice.Commands = mapped(advice.Commands, commandWithoutSecrets)
		return advice
	})
	return r
}

// StepWithoutSecrets returns a copy of a step with all its free text redacted.
func StepWithoutSecrets(step result.Step) result.Step {
	redactEach(&step.Name, &step.Message, &step.Evidence, &step.Caution)
	step.Broke, step.Signature = mapped(step.Broke, redact.Secrets), mapped(step.Signature, redact.Secrets)
	step.Commands = mapped(step.Commands, commandWithoutSecrets)
	return step
}

func commandWithoutSecrets(command scenario.Command) scenario.Command {
	redactEach(&command.Where, &command.Run)
	return command
}

func redactEach(texts ...*string) {
	for _, text := range texts {
		*text = redact.Secrets(*text)
	}
}

// mapped keeps an empty list apart from a missing one, as JSON does.
func mapped[T any](items []T, change func(T) T) []T {
	changed := slices.Clone(items)
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
