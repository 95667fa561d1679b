package runner

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
)

// entry is a scenario's place in a run.
type entry struct {
	scenario scenario.Scenario
	// reset empties its evidence folder, once for all its attempts.
	reset    func() error
	attempts []result.Result
	left     atomic.Int32
	// steps has room for every step that can begin, and is closed when outcome is set.
	steps   chan result.Step
	outcome result.Result
}

// Await returns a scenario's result, and meanwhile tells onStep of each of its steps' start. The first call
// sets all the plan's scenarios going, as many at a time as the plan has jobs.
func (r *Run) Await(ctx context.Context, s scenario.Scenario, onStep func(result.Step)) result.Result {
	if r.Prevented != nil {
		return r.prevented(s)
	}
	r.launch.Do(func() { r.schedule(ctx) })
	e := r.entries[s.Name]
	for step := range e.steps {
		onStep(step)
	}
	return e.outcome
}

// mostSteps counts the control, the failure, the user's fix, a candidate and its control, and all the advice.
func mostSteps(s scenario.Scenario) int { return 5 + len(s.Fixes) + len(s.NonFixes) + len(s.BadFixes) }

func (r *Run) schedule(ctx context.Context) {
	repeat := r.plan.Repeat
	queue := make(chan func(), len(r.plan.Scenarios)*repeat)
	r.entries, r.cores = map[string]*entry{}, newCores(r.lab.Cores(ctx))
	for _, s := range r.plan.Scenarios {
		e := &entry{
			scenario: s,
			reset:    sync.OnceValue(func() error { return r.out.reset(s.Name) }),
			attempts: make([]result.Result, repeat),
			steps:    make(chan result.Step, mostSteps(s)*repeat),
		}
		e.left.Store(int32(repeat))
		r.entries[s.Name] = e
		for i := range repeat {
			queue <- func() {
				if e.attempts[i] = r.attempt(ctx, e, i+1); e.left.Add(-1) == 0 {
					e.outcome = combine(e.attempts, ctx.Err() != nil)
					r.record(e.outcome)
					close(e.steps)
				}
			}
		}
	}
	close(queue)
	for range r.plan.Jobs {
		r.workers.Go(func() {
			for work := range queue {
				work()
			}
		})
	}
}

func (r *Run) attempt(ctx context.Context, e *entry, number int) result.Result {
	s, heading := e.scenario, e.scenario.Name
	options, whyNot := r.plan.fit(s)
	if ctx.Err() != nil {
		return proof.Without(s, options, result.Error, "interrupted")
	}
	if r.plan.Repeat > 1 {
		options.Attempt, heading = strconv.Itoa(number), fmt.Sprintf("%s #%d", s.Name, number)
	}
	progress := r.printer.Scenario(heading, s.Title, r.plan.Jobs > 1)
	watcher := observer{Progress: progress, began: e.steps, settings: options.Own.Settings}
	var outcome result.Result
	if err := e.reset(); err != nil {
		outcome = proof.Prevented(s, options, err)
	} else if whyNot != "" {
		outcome = proof.Without(s, options, result.NotApplicable, whyNot)
	} else if release, err := r.cores.take(ctx, s.Bed, func() { progress.Note("waiting for cores") }); err != nil {
		outcome = proof.Without(s, options, result.Error, "interrupted")
	} else {
		defer release()
		outcome = proof.Prove(ctx, r.lab, s, options, watcher)
	}
	outcome = watcher.withoutSecrets(outcome)
	if ctx.Err() == nil {
		progress.Verdict(outcome)
	}
	return outcome
}
