package runner

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/outfolder"
	"github.com/kuberepro/kuberepro/internal/store/runstate"
)

// Worker makes attempts for a run, which this process or another has started.
type Worker struct {
	plan    Plan
	printer *ui.Printer
	state   runstate.Folder
	// interleaved says that other attempts print to the same place at the same time.
	interleaved bool
}

// CleanUp gives back something that an attempt has taken. It does so even if ctx is cancelled.
type CleanUp func(ctx context.Context) error

// Caller is how an attempt reaches whoever makes it.
type Caller struct {
	// Began and Ended, if not nil, are told of each step, from several goroutines.
	Began, Ended func(result.Step)
	// Defer must have each clean-up run after the attempt, the last one first.
	Defer func(CleanUp)
}

func (c Caller) deferRelease(release func()) {
	c.Defer(func(context.Context) error {
		release()
		return nil
	})
}

// Join returns a worker for the run that has this state. Interleaved has it start each line with the scenario's name.
func Join(plan Plan, state runstate.Folder, printer *ui.Printer, interleaved bool) (*Worker, error) {
	progress, err := state.Read()
	if err != nil {
		return nil, err
	}
	if progress.Plan != plan.identity() {
		return nil, errors.New("the run's processes read different scenarios, fixes or revisions; " +
			"give --fix a file and not a pipe, and change nothing while the run starts")
	}
	return &Worker{plan: plan, printer: printer, state: state, interleaved: interleaved}, nil
}

// identity covers what each process reads for itself, and could find changed.
func (p Plan) identity() string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{Names(p.Scenarios), p.Options.Own, p.Options.Base, p.Options.Candidate}) // plain data
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Prove makes an attempt and prints it. After a scenario's last attempt, the result files hold its verdict.
func (w *Worker) Prove(ctx context.Context, attempt Attempt, caller Caller) result.Result {
	s, heading := attempt.Scenario, attempt.Scenario.Name
	options, whyNot := w.plan.fit(s)
	if w.plan.Repeat > 1 {
		options.Attempt, heading = strconv.Itoa(attempt.Number), fmt.Sprintf("%s #%d", s.Name, attempt.Number)
	}
	o := observer{Progress: w.printer.Scenario(heading, s.Title, w.interleaved), caller: caller}
	endJob, err := w.state.BeginJob()
	if err != nil {
		return report.WithoutSecrets(proof.Prevented(s, options, err))
	}
	caller.deferRelease(endJob)

	var lab *beds.Lab
	if err = w.resetEvidence(s.Name); err == nil && whyNot == "" {
		lab, err = w.openLab(ctx, attempt, o)
	}
	var outcome result.Result
	switch {
	case ctx.Err() != nil:
		outcome = report.WithoutSecrets(proof.Without(s, options, result.Error, interruptedMessage))
	case err != nil:
		outcome = report.WithoutSecrets(proof.Prevented(s, options, err))
	case whyNot != "":
		outcome = report.WithoutSecrets(proof.Without(s, options, result.NotApplicable, whyNot))
	default:
		outcome = perform(ctx, proof.Prove, lab, s, options, o)
	}
	if ctx.Err() == nil {
		o.Verdict(outcome)
	}
	if err := w.record(attempt, outcome, ctx.Err() != nil); err != nil {
		o.Note("error: " + err.Error()) // closing the run writes the files again, and fails if they still lack this
	}
	return outcome
}

// resetEvidence empties a scenario's folder, once for all its attempts.
func (w *Worker) resetEvidence(name string) error {
	return w.state.Update(func(progress *runstate.Progress) error {
		if slices.Contains(progress.Begun, name) {
			return nil
		}
		err := outfolder.Reset(w.plan.Options.Out, name)
		if err == nil {
			progress.Begun = append(progress.Begun, name)
		}
		return err
	})
}

// openLab gives an attempt a lab of its own, whose clean-up removes whatever beds the proof has left. It waits for
// the cores that those need, since a starved cluster would miss its windows and pass for a finding.
func (w *Worker) openLab(ctx context.Context, attempt Attempt, o observer) (*beds.Lab, error) {
	// Ginkgo's -p can start more processes than --jobs takes.
	release, err := w.state.Take(ctx, runstate.Resource{Name: "networks", Count: mostJobs}, 1, func() { o.Note("waiting for networks") })
	if err != nil {
		return nil, err
	}
	o.caller.deferRelease(release)
	lab, err := beds.Open(ctx)
	if err != nil {
		return nil, err
	}
	o.caller.Defer(lab.Close)
	cores := runstate.Resource{Name: "cores", Count: max(lab.Cores(ctx), 1)}
	if release, err = w.state.Take(ctx, cores, beds.Traits(attempt.Scenario.Bed).Cores, func() { o.Note("waiting for cores") }); err != nil {
		return nil, err
	}
	o.caller.deferRelease(release)
	return lab, nil
}

func (w *Worker) record(attempt Attempt, outcome result.Result, cancelled bool) error {
	return w.state.Update(func(progress *runstate.Progress) error {
		attempts, unfinished := progress.Unfinished[attempt.Scenario.Name]
		if !unfinished {
			return fmt.Errorf("%s already has its verdict", attempt.Scenario.Name)
		}
		if attempts[attempt.Number] = outcome; len(attempts) < w.plan.Repeat || cancelled {
			return nil // only the run knows whether a signal cancelled it, or Ginkgo's --fail-fast
		}
		w.plan.conclude(progress, attempt.Scenario, false)
		return report.Write(w.plan.Options.Out, progress.Results)
	})
}
