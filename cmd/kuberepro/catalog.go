package main

import (
	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/scenarios"
)

// known is the built-in scenarios, and those in the folders that the user gives.
type known struct{ folders catalog.Folders }

func (k *known) all() ([]scenario.Scenario, error) {
	builtIn, err := catalog.BuiltIn(scenarios.All)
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

func (k *known) plan(flags *runner.Flags, names []string) (runner.Plan, error) {
	all, err := k.all()
	if err != nil {
		return runner.Plan{}, err
	}
	flags.Names = names
	return flags.Plan(all)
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
