package main

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
)

func breakCommand(k *known) *cobra.Command {
	flags := runner.Defaults()
	flags.JudgesNoFix = true
	cmd := &cobra.Command{
		Use:               "break NAME",
		Short:             "Bring up a scenario's broken bed and leave it running",
		Example:           "  kuberepro break cilium-kube-owner\n  kuberepro break read-only-usr --base kubespray=../kubespray",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: k.completeOneName,
		RunE: func(cmd *cobra.Command, names []string) error {
			plan, err := k.plan(cmd.Context(), &flags, names)
			if err != nil {
				return err
			}
			code, err := runner.Break(cmd.Context(), plan, ui.New(cmd.OutOrStdout()))
			return cmp.Or(err, error(exitCode(code)))
		},
	}
	flags.BindBed(cmd.Flags())
	cmd.Flags().BoolVar(&flags.Warm, "warm", false, "pause the bed for the next run --warm, in place of keeping it for you")
	k.bindStrict(cmd)
	return cmd
}

func shellCommand(k *known) *cobra.Command {
	return &cobra.Command{
		Use:               "shell NAME [-- COMMAND...]",
		Short:             "Open the console of a kept bed, or run a command there",
		Example:           "  kuberepro shell cilium-kube-owner\n  kuberepro shell cilium-kube-owner -- ssh node2 ls -ld /opt/cni/bin",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: k.completeOneName,
		RunE: func(cmd *cobra.Command, args []string) error {
			kept, err := k.keptRecord(args[0])
			if err != nil {
				return err
			}
			var docker []string
			err = withKeptBed(cmd.Context(), kept, bed.Spec{Kind: kept.Kind, Nodes: kept.Nodes}, func(running *beds.Running) error {
				docker = running.ShellCommand(ui.IsTerminal(os.Stdin) && ui.IsTerminal(os.Stdout), args[1:])
				return nil
			})
			if err != nil {
				return err
			}
			program, err := exec.LookPath(docker[0])
			if err != nil {
				return err
			}
			// In our place, docker gets the terminal and the signals, and its exit code is the command's.
			return syscall.Exec(program, docker, os.Environ())
		},
	}
}

func checkCommand(k *known) *cobra.Command {
	var options proof.CheckOptions
	cmd := &cobra.Command{
		Use:               "check NAME",
		Short:             "Judge a kept bed: exit 0 if it is healthy, 1 if not",
		Example:           "  kuberepro check cilium-kube-owner\n  kuberepro check read-only-usr --rerun",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: k.completeOneName,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, printer := cmd.Context(), ui.New(cmd.OutOrStdout())
			kept, err := k.keptRecord(args[0])
			if err != nil {
				return err
			}
			s, err := k.keptScenario(kept)
			if err != nil {
				return err
			}
			return withKeptBed(ctx, kept, s.Bed, func(running *beds.Running) error {
				if options.Rerun {
					if err := running.Refresh(ctx, printer.Line); err != nil {
						return err
					}
				}
				status, err := proof.Check(ctx, running, s, kept.Before, options)
				if err != nil {
					return err
				}
				if printer.Status(status.Healthy, status.Reason, strings.Join(append([]string{status.Evidence}, status.Checked...), "\n")); !status.Healthy {
					return exitCode(exit.Finding)
				}
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&options.Rerun, "rerun", false, "repeat the scenario's action first")
	cmd.Flags().BoolVar(&options.Wait, "wait", false, "give the bed all the time that a fix gets, even while the symptom shows")
	return cmd
}
