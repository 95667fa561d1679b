package bisect

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
)

func stateInTree(_ context.Context, plan runner.Plan, _ *ui.Printer) (runner.State, error) {
	state, err := os.ReadFile(filepath.Join(plan.Options.Base["program"].Dir, "state"))
	return runner.State(state), err
}

func proofOfTree(ctx context.Context, plan runner.Plan, _ *ui.Printer) (result.Result, error) {
	state, err := stateInTree(ctx, plan, nil)
	verdict := map[runner.State]result.Verdict{runner.Broken: result.Proven, runner.Healthy: result.Mended}[state]
	return result.Result{Verdict: verdict, Steps: []result.Step{{Kind: result.Failure, Held: state == runner.Broken}}}, err
}

// bisection judges each commit by the file in its checked-out tree.
func (h history) bisection(t *testing.T) (Bisection, *strings.Builder) {
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
	var printed strings.Builder
	return Bisection{
		Plan: runner.Plan{
			Scenarios: []scenario.Scenario{{Name: "fire"}},
			Options:   proof.Options{Base: source.Set{"program": {Dir: string(h.repository)}}, Out: "out"},
		},
		Component: "program", From: "c0", To: fmt.Sprint("c", len(h.commits)-1),
		Printer: ui.New(&printed), classify: stateInTree, prove: proofOfTree,
	}, &printed
}

func TestABisectionEndsWithTheCommitAndBothProofs(t *testing.T) {
	for states, c := range map[string]struct {
		code int
		says []string
	}{
		"hhhbbbbb": {0, []string{"This commit broke fire:", " change 3\n  its parent, ", ": mended; see out/bisect/", ": proven; see"}},
		"bb-bbhhh": {0, []string{"This commit mended fire:", " change 5\n  its parent, "}},
		"hh--bbbb": {3, []string{"One of these 3 commits broke fire:", " change 2\n", " change 4\n"}},
	} {
		b, printed := straight(t, states).bisection(t)
		code, err := b.run(t.Context())
		for _, text := range c.says {
			if err != nil || code != c.code || !strings.Contains(printed.String(), text) {
				t.Errorf("%s: exit %d (%v), want %d and %q in:\n%s", states, code, err, c.code, text, printed)
			}
		}
		if left, _ := os.ReadDir(filepath.Join(os.Getenv("KUBEREPRO_HOME"), "bisections")); len(left) > 0 {
			t.Errorf("%s: %s is left", states, left[0].Name())
		}
	}
}

func TestAnAnswerThatTheProofsContradictIsNotGiven(t *testing.T) {
	for verdict, want := range map[result.Verdict]int{result.ControlFailed: exit.Finding, result.Mended: exit.Finding, result.Error: exit.Unknown} {
		b, printed := straight(t, "hhbb").bisection(t)
		b.prove = func(context.Context, runner.Plan, *ui.Printer) (result.Result, error) {
			return result.Result{Verdict: verdict}, nil
		}
		if code, err := b.run(t.Context()); err != nil || code != want || !strings.Contains(printed.String(), "do not confirm") {
			t.Errorf("with proofs that say %s: exit %d (%v), want %d:\n%s", verdict, code, err, want, printed)
		}
	}
}

func TestAnInterruptedBisectionGoesOnWhereItWas(t *testing.T) {
	b, printed := straight(t, "hhhhhhhhhhhbbbbb").bisection(t)
	ctx, interrupt := context.WithCancel(t.Context())
	var answered []string
	b.classify = func(stepCtx context.Context, plan runner.Plan, _ *ui.Printer) (runner.State, error) {
		if len(answered) == 3 && ctx.Err() == nil {
			interrupt()
			return "", ctx.Err()
		}
		if revision := plan.Options.Base["program"].Revision; slices.Contains(answered, revision) {
			t.Errorf("%s is tried again", revision)
		} else {
			answered = append(answered, revision)
		}
		return stateInTree(stepCtx, plan, nil)
	}
	if _, err := b.run(ctx); err == nil {
		t.Fatal("the interrupt did not end it")
	}
	if code, err := b.run(t.Context()); err != nil || code != 0 || !strings.Contains(printed.String(), " change 11\n  its parent") {
		t.Errorf("exit %d (%v):\n%s", code, err, printed)
	}
}

func TestAnErrorIsNeverTakenForAnAnswer(t *testing.T) {
	for errorsInARow, wantCodes := range map[int][]int{1: {exit.OK}, 2: {exit.Unknown, exit.OK}} {
		h := straight(t, "hhhbbbbb")
		b, printed := h.bisection(t)
		asked := map[string]int{}
		b.classify = func(ctx context.Context, plan runner.Plan, _ *ui.Printer) (runner.State, error) {
			revision := plan.Options.Base["program"].Revision
			switch asked[revision]++; {
			case revision != short(h.commits[3]) && asked[revision] > 1:
				t.Errorf("%s is tried again", revision)
			case revision == short(h.commits[3]) && asked[revision] <= errorsInARow:
				return runner.Unknown, nil
			}
			return stateInTree(ctx, plan, nil)
		}
		for _, want := range wantCodes {
			if code, err := b.run(t.Context()); err != nil || code != want {
				t.Fatalf("after %d errors: exit %d (%v), want %d:\n%s", errorsInARow, code, err, want, printed)
			}
		}
		if !strings.Contains(printed.String(), " change 3\n  its parent") {
			t.Errorf("after %d errors:\n%s", errorsInARow, printed)
		}
	}
}
