package main

import (
	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
)

func runCommand(k *known) *cobra.Command {
	flags := runner.Defaults()
	cmd := &cobra.Command{
		Use:   "run NAME... | --all | --label EXPR",
		Short: "Prove scenarios, or judge a fix of your own",
		Example: `  kuberepro run read-only-usr
  kuberepro run --label 'kubespray && hosts' --full
  kuberepro run --all --repeat 5 --jobs 2
  kuberepro run rook-foreground-deletion --fix ./my-fix.sh
  kuberepro run cilium-kube-owner --set cni_bin_owner=root
  kuberepro run read-only-usr --base kubespray=../kubespray@v2.28.0 --candidate kubespray=../kubespray
  kuberepro run read-only-usr --base kubespray=../kubespray@v2.29.0 --expect mended`,
		ValidArgsFunction: k.completeNames,
		RunE: func(cmd *cobra.Command, names []string) error {
			plan, err := k.plan(cmd.Context(), &flags, names)
			if err != nil {
				return err
			}
			return carryOut(cmd, plan)
		},
	}
	flags.Bind(cmd.Flags())
	cmd.Flags().BoolVar(&flags.Warm, "warm", false, "use the last run's control and paused broken bed, and make the next bed in the background")
	k.bindStrict(cmd)
	return cmd
}

// carryOut proves a plan's scenarios, and ends the command with their exit code.
func carryOut(cmd *cobra.Command, plan runner.Plan) error {
	ctx := cmd.Context()
	run, err := runner.Start(ctx, plan, ui.New(cmd.OutOrStdout()))
	if err != nil {
		return err
	}
	run.ProveAll(ctx)
	code := run.Finish(ctx)
	if only := run.Results()[0]; plan.Options.WarmCache != nil && (only.Verdict == result.Proven || only.Verdict == result.FixFailed) {
		warmNext(cmd, *plan.Options.WarmCache, only.Name)
	}
	return exitCode(code)
}
