package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/redact"
	"github.com/kuberepro/kuberepro/internal/version"
)

// Run is a plan being carried out.
type Run struct {
	plan    Plan
	printer *ui.Printer
	lab     *beds.Lab
	out     *outFolder
	// Prevented is why no scenario can run, such as a daemon that does not answer.
	Prevented error

	launch  sync.Once
	workers sync.WaitGroup
	cores   cores
	entries map[string]*entry

	mu       sync.Mutex
	results  result.Run
	writeErr error
}

// Start takes the --out folder, connects to Docker, and writes result files in which nothing has been proven yet,
// so that a run which is killed never leaves an earlier run's verdicts in place. Close gives the folder up.
func Start(ctx context.Context, plan Plan, printer *ui.Printer) (*Run, error) {
	out, err := takeOut(ctx, plan, printer)
	if err != nil {
		return nil, err
	}
	r := &Run{plan: plan, printer: printer, out: out}
	r.results = result.Run{Version: report.FormatVersion, Tool: version.String(), Started: time.Now().UTC(), Shard: plan.Shard}
	for _, s := range plan.Scenarios {
		r.results.Scenarios = append(r.results.Scenarios, proof.Without(s, plan.Options, result.Error, "the run ended before this scenario did"))
	}
	if err := report.Write(plan.Options.Out, r.results); err != nil {
		return nil, errors.Join(err, out.release())
	}
	if r.lab, r.Prevented = beds.Open(ctx); r.Prevented != nil {
		r.lab = nil
		for _, s := range plan.Scenarios {
			r.record(r.prevented(s))
		}
	} else if swept := len(r.lab.Swept); swept > 0 {
		printer.Line(fmt.Sprintf("removed %d beds that dead runs had left", swept))
	}
	return r, nil
}

func (r *Run) prevented(s scenario.Scenario) result.Result {
	return report.WithoutSecrets(proof.Prevented(s, r.plan.Options, r.Prevented))
}

func (r *Run) record(outcome result.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.results.Scenarios, func(earlier result.Result) bool { return earlier.Name == outcome.Name })
	r.results.Scenarios[i] = outcome
	r.writeErr = report.Write(r.plan.Options.Out, r.results)
}

// Close removes what the run has left in Docker, gives up the --out folder, and reports whether its results were written.
func (r *Run) Close(ctx context.Context) error {
	r.workers.Wait()
	if r.lab == nil {
		return errors.Join(r.writeErr, r.out.release())
	}
	return errors.Join(r.writeErr, r.lab.Close(ctx), r.out.release())
}

// Finish closes the run, prints the summary, and returns the exit code.
func (r *Run) Finish(ctx context.Context) int {
	err := r.Close(ctx)
	code := ExitCode(r.results.Scenarios)
	if code == ExitUsage && r.plan.Shard != nil {
		code = ExitOK // the scenarios that apply are in other shards
	}
	switch {
	case ctx.Err() != nil && err == nil:
		r.printer.Line("interrupted; this run's beds are removed")
	case ctx.Err() != nil:
	case r.Prevented != nil:
		r.printer.Line(ui.Tally(r.results.Scenarios) + ": " + redact.Secrets(r.Prevented.Error()))
	default:
		r.printer.Summary(r.results.Scenarios, r.plan.Options.Out)
		if summary := report.PullRequest(r.results); summary != "" {
			r.printer.Line("\nTo paste into a pull request:\n\n" + summary)
		}
	}
	if err != nil {
		r.printer.Line("error: " + redact.Secrets(err.Error()))
	}
	switch {
	case ctx.Err() != nil:
		return ExitInterrupted
	case err != nil && code != ExitFinding:
		return ExitUnknown
	}
	return code
}
