package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/result"
)

// span is a run of evidence that is or is not part of the signature.
type span struct {
	Text   string
	Marked bool
}

// highlight marks the signature's fragments in each line that has them all.
func highlight(evidence string, signature []string) []span {
	var spans []span
	for line := range strings.Lines(clean(evidence)) {
		var pieces []span
		rest, found := line, true
		for i := 0; found && i < len(signature); i++ {
			var before string
			before, rest, found = strings.Cut(rest, signature[i])
			pieces = append(pieces, span{Text: before}, span{Text: signature[i], Marked: true})
		}
		if !found {
			pieces, rest = nil, line
		}
		spans = append(append(spans, pieces...), span{Text: rest})
	}
	return spans
}

// bar is a step on the timeline, in percent of the scenario's time.
type bar struct {
	result.Step
	Left, Width float64
}

// Timeline places the steps, which overlap where beds ran side by side.
func (r *row) Timeline() []bar {
	if len(r.Steps) == 0 {
		return nil
	}
	start := slices.MinFunc(r.Steps, func(a, b result.Step) int { return a.Started.Compare(b.Started) }).Started
	total := time.Second.Seconds()
	for _, step := range r.Steps {
		total = max(total, step.Started.Sub(start).Seconds()+step.Seconds)
	}
	var bars []bar
	for _, step := range r.Steps {
		bars = append(bars, bar{step, 100 * step.Started.Sub(start).Seconds() / total, 100 * step.Seconds / total})
	}
	return bars
}

// Command is how to run the row's scenario again. It is empty for a try, whose scenario is not kept.
func (r *row) Command() string {
	if isTry(r.Result) {
		return ""
	}
	command := "kuberepro run " + r.Name
	if r.Catalog != "" {
		command += " --catalog " + shellescape.Quote(r.Catalog)
	}
	if r.Kubernetes != "" {
		command += " --kubernetes " + r.Kubernetes
	}
	for _, input := range r.Inputs {
		command += " --" + input.Role + " " + input.Component + "=" + cmp.Or(input.Image, "DIR")
	}
	hasStep := func(kinds ...result.Kind) bool {
		return slices.ContainsFunc(r.Steps, func(step result.Step) bool { return slices.Contains(kinds, step.Kind) })
	}
	switch {
	case len(r.Flags) > 0:
		command += " " + strings.Join(r.Flags, " ")
	case hasStep(result.NonFix, result.BadFix):
		command += " --full"
	case hasStep(result.Confirm):
		command += " --diagnosis"
	}
	return command
}
