package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/kubespray"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/scenarios"
)

// known is the built-in scenarios, and those in the folders that the user gives.
type known struct {
	folders catalog.Folders
	strict  bool
}

// bindStrict is for the commands that may run a Kubespray checkout.
func (k *known) bindStrict(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&k.strict, "strict-conditionals", false, "let Ansible 2.19 refuse a checkout's conditions that are not booleans")
}

func (k *known) all() ([]scenario.Scenario, error) {
	builtIn, err := catalog.BuiltIn(scenarios.Catalog)
	if err != nil {
		return nil, err
	}
	return k.folders.AddTo(builtIn)
}

func (k *known) find(name string) (scenario.Scenario, error) {
	all, err := k.all()
	if err != nil {
		return scenario.Scenario{}, err
	}
	return runner.Find(all, name)
}

func (k *known) plan(ctx context.Context, flags *runner.Flags, names []string) (runner.Plan, error) {
	all, err := k.all()
	if err != nil {
		return runner.Plan{}, err
	}
	flags.Names = names
	if k.strict {
		all = kubespray.Strictly(all)
	}
	return flags.Plan(ctx, all)
}

func (k *known) completeNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	all, _ := k.all() // the command itself will report a mistake
	var names []cobra.Completion
	for _, s := range all {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (k *known) completeOneName(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return k.completeNames(cmd, args, typed)
}
