package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/bisect"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/usage"
)

func bisectCommand(k *known) *cobra.Command {
	flags, search := runner.Defaults(), bisect.Bisection{}
	flags.JudgesNoFix, flags.AnyRevision = true, true
	cmd := &cobra.Command{
		Use:   "bisect NAME COMPONENT=DIR --from REV --to REV",
		Short: "Find the commit that broke or mended a scenario",
		Long: `Searches a checkout's history without touching the checkout. After an interrupt, the same command goes on.

Exit codes: 0 a confirmed commit, 1 its proofs disagree, 2 bad usage or ends that do not differ, 3 no single commit is known.`,
		Example:           "  kuberepro bisect read-only-usr kubespray=../kubespray --from v2.28.0 --to v2.29.0",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: k.completeOneName,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			search.Component, _, _ = strings.Cut(args[1], "=")
			search.Printer, flags.Base = ui.New(cmd.OutOrStdout()), append(flags.Base, args[1])
			if search.Plan, err = k.plan(cmd.Context(), &flags, args[:1]); err != nil {
				return err
			}
			if given := search.Plan.Options.Base[search.Component]; search.From == "" || search.To == "" || given.Revision+given.Image != "" {
				return usage.Mistake(errors.New("give a checkout as COMPONENT=DIR, and its two revisions with --from and --to"))
			}
			code, err := search.Run(cmd.Context())
			return cmp.Or(err, error(exitCode(code)))
		},
	}
	flags.BindBed(cmd.Flags())
	k.bindStrict(cmd)
	cmd.Flags().StringVar(&search.From, "from", "", "one end of the search: `REV`")
	cmd.Flags().StringVar(&search.To, "to", "", "the other end: `REV`")
	return cmd
}

// The exit codes that git bisect run knows. It takes any other from 1 to 127 for a bad revision.
const (
	gitSkips = 125
	gitStops = 128
)

// runByGit annotates the command whose errors must stop git bisect run.
const runByGit = "run-by-git"

func classifyCommand(k *known) *cobra.Command {
	flags := runner.Defaults()
	flags.JudgesNoFix, flags.AnyRevision = true, true
	cmd := &cobra.Command{
		Use:   "classify NAME --base COMPONENT=DIR",
		Short: "Say whether one revision has a scenario's failure, for git bisect run",
		Long: `Exit codes: 0 healthy, 1 broken with the scenario's own symptom, 125 neither, as when it does not build.
A mistake in the command, or a Docker that does not answer, gives 128, at which git stops.`,
		Example:           "  git bisect run kuberepro classify read-only-usr --base kubespray=.",
		Args:              cobra.ExactArgs(1),
		Annotations:       map[string]string{runByGit: "yes"},
		ValidArgsFunction: k.completeOneName,
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(flags.Base) == 0 {
				return errors.New("give the revision's tree with --base COMPONENT=DIR")
			}
			plan, err := k.plan(cmd.Context(), &flags, names)
			if err != nil {
				return err
			}
			state, err := runner.Classify(cmd.Context(), plan, ui.New(cmd.OutOrStdout()))
			return cmp.Or(err, error(map[runner.State]exitCode{runner.Broken: exit.Finding, runner.Neither: gitSkips, runner.Unknown: gitSkips}[state]))
		},
	}
	flags.BindBed(cmd.Flags())
	k.bindStrict(cmd)
	return cmd
}
