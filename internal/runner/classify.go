package runner

import (
	"cmp"
	"context"
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// State is how one revision fares under a scenario's trigger.
type State string

// The states. Broken needs the scenario's own symptom.
const (
	Healthy State = "healthy"
	Broken  State = "broken"
	Neither State = "neither"
	// Unknown is for a proof that ended in error, which may pass: a sick bed, or a build that could not download.
	Unknown State = "unknown"
)

// Decides reports whether the state puts a revision on one side of the change.
func (s State) Decides() bool { return s == Healthy || s == Broken }

// Classify looks for the failure of a plan's one scenario. A tree that does not build is Unknown, and an error is
// for what would stop every revision.
func Classify(ctx context.Context, plan Plan, printer *ui.Printer) (State, error) {
	s := plan.Scenarios[0]
	if _, whyNot := plan.fit(s); whyNot != "" {
		return "", usage.Mistake(errors.New(whyNot))
	}
	outcome, err := withoutResults(ctx, plan, printer, proof.Classify)
	if err == nil && outcome.Verdict == result.Skipped {
		err = errors.New(outcome.Message)
	}
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return "", err
	}
	state := cmp.Or(map[result.Verdict]State{result.Proven: Broken, result.Mended: Healthy, result.Error: Unknown}[outcome.Verdict], Neither)
	text := string(state)
	if !state.Decides() {
		text += ": " + outcome.Message
	}
	for _, caveat := range outcome.Caveats {
		text += "\n  caveat: " + caveat
	}
	printer.Line(text)
	return state, nil
}

// ProveOne proves a plan's one scenario and writes its results, without a summary.
func ProveOne(ctx context.Context, plan Plan, printer *ui.Printer) (result.Result, error) {
	run, err := Start(ctx, plan, printer)
	if err != nil {
		return result.Result{}, err
	}
	run.ProveAll(ctx)
	err = run.Close(ctx)
	return run.Results()[0], cmp.Or(err, context.Cause(ctx), run.Prevented)
}
