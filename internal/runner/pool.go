package runner

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
)

// ProveAll makes the plan's attempts in this process, as many at a time as the plan has jobs.
func (r *Run) ProveAll(ctx context.Context) {
	if r.Prevented != nil {
		return
	}
	worker := &Worker{plan: r.plan, printer: r.printer, state: r.state.Folder, interleaved: r.plan.Jobs > 1}
	var jobs errgroup.Group
	jobs.SetLimit(r.plan.Jobs)
	for _, lane := range r.plan.Lanes(r.lab.Cores(ctx)) {
		jobs.Go(func() (err error) {
			for _, attempt := range lane {
				if ctx.Err() == nil {
					err = errors.Join(err, worker.proveAndCleanUp(ctx, attempt))
				}
			}
			return err
		})
	}
	r.err = jobs.Wait()
}

func (w *Worker) proveAndCleanUp(ctx context.Context, attempt Attempt) (err error) {
	var cleanUps []CleanUp
	w.Prove(ctx, attempt, Caller{Defer: func(cleanUp CleanUp) { cleanUps = append(cleanUps, cleanUp) }})
	for _, cleanUp := range slices.Backward(cleanUps) {
		err = errors.Join(err, cleanUp(ctx))
	}
	return err
}
