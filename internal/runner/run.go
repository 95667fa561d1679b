package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/outfolder"
	"github.com/kuberepro/kuberepro/internal/store/runstate"
	"github.com/kuberepro/kuberepro/internal/text/redact"
	"github.com/kuberepro/kuberepro/internal/version"
)

// Run is a plan being carried out. One process starts and closes it, and workers in any process make its attempts.
type Run struct {
	// Prevented is why no scenario can run, such as a daemon that does not answer.
	Prevented error

	plan    Plan
	printer *ui.Printer
	out     *outfolder.Hold
	// lab starts no bed. Closing it removes those of a worker that was killed.
	lab   *beds.Lab
	state *runstate.Owner

	progress            runstate.Progress
	closed, interrupted bool
	err                 error
}

// Start takes the --out folder, connects to Docker, and writes result files in which nothing has been proven yet,
// so that a run which is killed never leaves an earlier run's verdicts in place. Close gives the folder up.
func Start(ctx context.Context, plan Plan, printer *ui.Printer) (*Run, error) {
	out, err := takeOut(ctx, plan, printer)
	if err != nil {
		return nil, err
	}
	r := &Run{plan: plan, printer: printer, out: out, progress: plan.nothingProven()}
	if err := report.Write(plan.Options.Out, r.progress.Results); err != nil {
		return nil, errors.Join(err, out.Release())
	}
	if r.Prevented = r.connect(ctx); r.Prevented != nil {
		for i, s := range plan.Scenarios {
			r.progress.Results.Scenarios[i] = report.WithoutSecrets(proof.Prevented(s, plan.Options, r.Prevented))
		}
	}
	return r, nil
}

func (p Plan) nothingProven() runstate.Progress {
	progress := runstate.Progress{
		Plan: p.identity(), Unfinished: map[string]map[int]result.Result{},
		Results: result.Run{Version: report.FormatVersion, Tool: version.String(), Started: time.Now().UTC(), Shard: p.Shard},
	}
	for _, s := range p.Scenarios {
		progress.Unfinished[s.Name] = map[int]result.Result{}
		progress.Results.Scenarios = append(progress.Results.Scenarios, p.unproven(s, false))
	}
	return progress
}

func (r *Run) connect(ctx context.Context) error {
	lab, err := beds.Open(ctx)
	if err != nil {
		return err
	}
	if r.lab = lab; len(lab.Swept) > 0 {
		r.printer.Line(fmt.Sprintf("removed %d beds that dead runs had left", len(lab.Swept)))
	}
	r.state, err = runstate.Create(ctx, r.progress)
	return err
}

// State is what a worker joins. A run that is prevented has none.
func (r *Run) State() runstate.Folder { return r.state.Folder }

// Close waits for the attempts that are under way, writes the result files, removes what the run has left in
// Docker, and gives up the --out folder. A second call returns what the first did.
func (r *Run) Close(ctx context.Context) error {
	if r.closed {
		return r.err
	}
	r.closed, r.interrupted = true, ctx.Err() != nil
	if r.state != nil {
		r.err = errors.Join(r.err, r.gather(), r.state.Remove())
	}
	r.err = errors.Join(r.err, report.Write(r.plan.Options.Out, r.progress.Results))
	if r.lab != nil {
		r.err = errors.Join(r.err, r.lab.Close(ctx))
	}
	r.err = errors.Join(r.err, r.out.Release(r.progress.Begun...))
	return r.err
}

// gather takes the workers' verdicts, and gives one to each scenario that they have not finished.
func (r *Run) gather() error {
	if err := r.state.AwaitJobs(); err != nil {
		return err
	}
	progress, err := r.state.Read()
	if err != nil {
		return err
	}
	r.progress, r.interrupted = progress, r.interrupted || r.state.Stopped()
	for _, s := range r.plan.Scenarios {
		if _, unfinished := progress.Unfinished[s.Name]; unfinished {
			r.plan.conclude(&r.progress, s, r.interrupted)
		}
	}
	return nil
}

// Results returns a closed run's result for each scenario of the plan.
func (r *Run) Results() []result.Result { return r.progress.Results.Scenarios }

// Finish closes the run, prints the summary, and returns the exit code.
func (r *Run) Finish(ctx context.Context) int {
	err := r.Close(ctx)
	code := exit.ForResults(r.Results())
	if code == exit.Usage && r.plan.Shard != nil {
		code = exit.OK // the scenarios that apply are in other shards
	}
	switch {
	case r.interrupted && err == nil:
		r.printer.Line("interrupted; this run's beds are removed")
	case r.interrupted:
	case r.Prevented != nil:
		r.printer.Line(ui.Tally(r.Results()) + ": " + redact.Secrets(r.Prevented.Error()))
	default:
		r.printer.Summary(r.Results(), r.plan.Options.Out)
		if summary := report.PullRequest(r.progress.Results); summary != "" {
			r.printer.Line("\nTo paste into a pull request:\n\n" + summary)
		}
	}
	if err != nil {
		r.printer.Line("error: " + redact.Secrets(err.Error()))
	}
	switch {
	case r.interrupted:
		return exit.Interrupted
	case err != nil && code != exit.Finding:
		return exit.Unknown
	}
	return code
}
