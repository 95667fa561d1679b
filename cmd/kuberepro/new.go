package main

import (
	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/catalog/scaffold"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/scenarios"
)

func newCommand() *cobra.Command {
	var project string
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Write the skeleton of a scenario",
		Long: `In a checkout of kuberepro, writes a file under scenarios/ and adds it to the catalog. Anywhere else, writes a
folder with a Ginkgo suite for a module of your own. The skeleton compiles, and is not proven until filled in.`,
		Example: "  kuberepro new etcd-space-exceeded --project etcd",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			next, err := scaffold.Write(".", args[0], project, runner.Names(scenarios.All()))
			if err != nil {
				return &runner.UsageError{Err: err}
			}
			ui.New(cmd.OutOrStdout()).Line(next)
			return nil
		},
	}
	cmd.Flags().StringVar(&project, "project", "kubernetes", "the `PROJECT` that the report is about, which is its label and package")
	return cmd
}
