package runner

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

func TestTheDefaultOutStaysOutOfTheUsersTrees(t *testing.T) {
	home := t.TempDir()
	t.Setenv("KUBEREPRO_HOME", home)
	here := filepath.Join(t.TempDir(), "here")
	if err := os.MkdirAll(filepath.Join(here, "below"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(here)
	for args, moves := range map[string]bool{
		"--base=c=.": true, "--candidate=c=..": true, "--base=c=below": false, "--base=c=a:b": false, "--base=c=. --out=_artifacts": false,
	} {
		flags, set := Defaults(), pflag.NewFlagSet("", pflag.ContinueOnError)
		flags.Bind(set)
		parseErr := set.Parse(strings.Fields(args))
		base, baseErr := source.Parse(flags.Base)
		candidate, candidateErr := source.Parse(flags.Candidate)
		plan := Plan{Options: proof.Options{Out: flags.Out, Base: base, Candidate: candidate}}
		if err := errors.Join(parseErr, baseErr, candidateErr, plan.keepOutOfTrees(&flags)); err != nil {
			t.Fatal(err)
		}
		var printed strings.Builder
		out, err := takeOut(t.Context(), plan, ui.New(&printed))
		if err != nil || out.Release() != nil || strings.HasPrefix(plan.Options.Out, home) != moves || strings.Contains(printed.String(), home) != moves {
			t.Errorf("%s: the results go to %s, and it prints %q (%v)", args, plan.Options.Out, printed.String(), err)
		}
	}
}

func TestRunsAndBreaksHoldTheirFolder(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // without the docker command, no bed starts
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(t.TempDir(), "none"))
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
	ctx, printer := t.Context(), ui.New(io.Discard)
	plan := Plan{Scenarios: []scenario.Scenario{{Name: "a"}}, Options: proof.Options{Out: t.TempDir()}}
	live, err := Start(ctx, plan, printer)
	if err != nil {
		t.Fatal(err)
	}
	_, runErr := Start(ctx, plan, printer)
	_, breakErr := Break(ctx, plan, printer)
	if !errors.Is(runErr, output.ErrInUse) || !errors.Is(breakErr, output.ErrInUse) {
		t.Errorf("beside a live run: %v, and %v", runErr, breakErr)
	}
	if err := live.Close(ctx); err != nil {
		t.Fatal(err)
	}
	if _, err := Break(ctx, plan, printer); err == nil || errors.Is(err, output.ErrInUse) {
		t.Errorf("after it: %v", err)
	}
	for _, mine := range []string{output.Index, "a/control"} {
		if err := os.WriteFile(filepath.Join(plan.Options.Out, mine), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 { // a refusal that kept the lock would show the second time
			if _, err := Start(ctx, plan, printer); err == nil || !strings.Contains(err.Error(), mine) {
				t.Errorf("with the user's %s: %v", mine, err)
			}
		}
	}
}
