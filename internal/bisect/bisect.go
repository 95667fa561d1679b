package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
	"github.com/kuberepro/kuberepro/internal/usage"
	"github.com/kuberepro/kuberepro/internal/version"
)

// Bisection is a search of one component's history.
type Bisection struct {
	// Plan has one scenario, and the user's checkout as the base of Component.
	Plan      runner.Plan
	Component string
	From, To  string
	Printer   *ui.Printer

	// classify and prove are the runner's, except in tests.
	classify func(context.Context, runner.Plan, *ui.Printer) (runner.State, error)
	prove    func(context.Context, runner.Plan, *ui.Printer) (result.Result, error)

	repository source.Repository
	scratch    *scratch
}

// Run returns the exit code: 0 for a confirmed commit, 1 for one that its proofs contradict, and 3 for a range.
func (b Bisection) Run(ctx context.Context) (int, error) {
	b.classify, b.prove = runner.Classify, runner.ProveOne
	return b.run(ctx)
}

func (b Bisection) run(ctx context.Context) (code int, err error) {
	b.repository = source.Repository(b.Plan.Options.Base[b.Component].UsersDir())
	from, fromErr := b.repository.Resolve(ctx, b.From)
	to, toErr := b.repository.Resolve(ctx, b.To)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return 0, usage.Mistake(err)
	}
	home, err := workspace.UserHome()
	if err != nil {
		return 0, err
	}
	if b.scratch, err = openScratch(ctx, home, b.question(from, to), func() { b.Printer.Line("waiting for another run of this bisection") }); err != nil {
		return 0, err
	}
	// Only an interrupt or a failure of the machine leaves something to resume. Any other end would be repeated.
	resumable := true
	defer func() { err = cmp.Or(err, b.scratch.close(resumable || ctx.Err() != nil)) }()
	var stepErr error
	var anyUnknown bool
	found, err := (&search{repository: b.repository, classify: func(ctx context.Context, commit string, left int) (state runner.State, err error) {
		state, stepErr = b.step(ctx, commit, left)
		anyUnknown = anyUnknown || state == runner.Unknown
		return state, stepErr
	}}).between(ctx, from, to)
	if resumable = stepErr != nil || anyUnknown; errors.Is(err, ErrSameEnds) {
		return 0, usage.Mistake(err)
	} else if err != nil {
		return 0, err
	}
	if len(found.suspects) > 1 {
		err := b.printRange(ctx, found)
		if anyUnknown {
			b.Printer.Line("The same command tries again only the revisions that ended in error.")
		}
		return exit.Unknown, err
	}
	code, err = b.confirm(ctx, found)
	resumable = err != nil || code == exit.Unknown
	return code, err
}

// question holds all that the answers depend on, as far as that can be named. The last proofs catch the rest.
func (b Bisection) question(from, to string) string {
	s, others := b.Plan.Scenarios[0], maps.Clone(b.Plan.Options.Base)
	delete(others, b.Component)
	return fmt.Sprint(version.String(), s.Name, s.Catalog, s.Bed.Kubernetes, len(s.Bed.Files), b.Component, b.repository, from, to, others)
}

func (b Bisection) title(ctx context.Context, commit string) (string, error) {
	subject, err := b.repository.Git(ctx, "log", "-1", "--no-show-signature", "--format=%s", commit)
	return short(commit) + " " + subject, err
}

// at returns the plan for one commit, whose evidence gets a folder of its own.
func (b Bisection) at(ctx context.Context, commit string) (runner.Plan, error) {
	tree, err := b.scratch.checkOut(ctx, b.repository, commit)
	plan := b.Plan
	plan.Scenarios = slices.Clone(plan.Scenarios)
	plan.Scenarios[0].NoFault = false // one end has a failure, which its proof must show
	plan.Options.Base = plan.Options.Base.With(source.Set{b.Component: tree})
	plan.Options.Out = filepath.Join(plan.Options.Out, "bisect", short(commit))
	return plan, err
}

func (b Bisection) step(ctx context.Context, commit string, left int) (runner.State, error) {
	title, err := b.title(ctx, commit)
	if err != nil {
		return "", err
	}
	if state, answered := b.scratch.answers[commit]; answered {
		b.Printer.Line(fmt.Sprintf("%s, as found earlier: %s", state, title))
		return state, nil
	}
	if left > 0 {
		title += fmt.Sprintf(" (%d commits are left)", left)
	}
	b.Printer.Line("\ntrying " + title)
	plan, err := b.at(ctx, commit)
	if err != nil {
		return "", err
	}
	state, err := b.classify(ctx, plan, b.Printer)
	if err == nil && state == runner.Unknown { // that says nothing of the commit, so asking again hides nothing
		b.Printer.Line("trying it once more")
		state, err = b.classify(ctx, plan, b.Printer)
	}
	if err != nil || state == runner.Unknown {
		return state, err
	}
	return state, b.scratch.note(commit, state)
}

func (b Bisection) verb(found change) string {
	return map[runner.State]string{runner.Broken: "broke", runner.Healthy: "mended"}[found.became] + " " + b.Plan.Scenarios[0].Name
}

func (b Bisection) printRange(ctx context.Context, found change) error {
	b.Printer.Line(fmt.Sprintf("\nSkipped revisions hide the answer. One of these %d commits %s:", len(found.suspects), b.verb(found)))
	for _, commit := range found.suspects {
		title, err := b.title(ctx, commit)
		if err != nil {
			return err
		}
		b.Printer.Line("  " + title)
	}
	return nil
}

// confirm proves the commit and its parent on new beds, each with its control.
func (b Bisection) confirm(ctx context.Context, found change) (int, error) {
	commit := found.suspects[0]
	parent, err := b.repository.Resolve(ctx, commit+"^")
	if err != nil {
		return 0, fmt.Errorf("%s %s, but has no parent to confirm that on: %w", short(commit), b.verb(found), err)
	}
	code, proofs := exit.OK, ""
	for _, revision := range []string{parent, commit} {
		b.Printer.Line("\nconfirming on " + short(revision))
		plan, err := b.at(ctx, revision)
		if err != nil {
			return 0, err
		}
		plan.Options.ExpectMended = (revision == commit) == (found.became == runner.Healthy)
		proof, err := b.prove(ctx, plan, b.Printer)
		if err != nil {
			return 0, err
		}
		// Whether the scenario's own fix still works on an old revision does not bear on the answer.
		shown := slices.ContainsFunc(proof.Steps, func(step result.Step) bool { return step.Kind == result.Failure && step.Held })
		switch {
		case plan.Options.ExpectMended && proof.Verdict == result.Mended, !plan.Options.ExpectMended && shown:
		case proof.Verdict == result.Error || proof.Verdict == result.Skipped:
			code = cmp.Or(code, exit.Unknown)
		default:
			code = exit.Finding
		}
		role := map[bool]string{true: "the commit", false: "its parent"}[revision == commit]
		proofs += fmt.Sprintf("\n  %s, %s: %s; see %s", role, short(revision), proof.Verdict, plan.Options.Out)
	}
	title, err := b.title(ctx, commit)
	heading := "This commit " + b.verb(found)
	if code != exit.OK {
		heading = "The search ended at this commit, but the proofs do not confirm that it " + b.verb(found)
	}
	b.Printer.Line(fmt.Sprintf("\n%s:\n  %s%s", heading, title, proofs))
	return code, err
}
