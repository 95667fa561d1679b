package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/catalog/scaffold"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/usage"
	"github.com/kuberepro/kuberepro/scenarios"
)

const defaultProject = "kubernetes"

func newCommand(k *known) *cobra.Command {
	var project string
	var inGo bool
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Write a scenario to start from",
		Long: `new writes a YAML scenario that is proven as it stands, for you to edit. Its folder goes into the folder of
--catalog, or else into scenarios/ in a checkout of kuberepro, or else into the working folder.`,
		Example: "  kuberepro new my-failure --catalog my-scenarios\n  kuberepro new etcd-disk-slow --project etcd",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			next, err := k.writeNew(args[0], project, inGo)
			if err != nil {
				return usage.Mistake(err)
			}
			ui.New(cmd.OutOrStdout()).Line(next)
			return nil
		},
	}
	cmd.Flags().StringVar(&project, "project", "", "the `PROJECT` that the report is about, which is its label (in a checkout and with --go, "+defaultProject+" by default)")
	cmd.Flags().BoolVar(&inGo, "go", false, "write a Ginkgo suite for a Go module of your own, in place of YAML")
	return cmd
}

func (k *known) writeNew(name, project string, inGo bool) (next string, err error) {
	dirs := k.folders.All()
	if err := cmp.Or(scenario.CheckName(name), checkNameIsFree(name, dirs)); err != nil {
		return "", err
	}
	builtIn, inCheckout := catalog.OfCheckout(".")
	switch {
	case inGo && len(k.folders) > 0:
		return "", errors.New("--go and --catalog do not go together, since a catalog holds only YAML")
	case inGo:
		return scaffold.GoSuite(name, cmp.Or(project, defaultProject))
	case len(dirs) > 0:
		return scaffold.InCatalog(dirs[0], name, project, scenarios.Schema())
	case inCheckout:
		return scaffold.InCheckout(builtIn, name, cmp.Or(project, defaultProject))
	}
	return scaffold.InCatalog(".", name, project, scenarios.Schema())
}

// checkNameIsFree lets a catalog be empty or absent, as it is before its first scenario.
func checkNameIsFree(name string, dirs []string) error {
	all, err := catalog.BuiltIn(scenarios.Catalog)
	if err != nil {
		return err
	}
	for _, dir := range dirs {
		entries, err := catalog.ReadDir(dir)
		if err != nil && !errors.Is(err, catalog.ErrEmpty) && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		all = append(all, catalog.Scenarios(entries)...)
	}
	if slices.Contains(runner.Names(all), name) {
		return fmt.Errorf("a scenario named %s exists; choose another name", name)
	}
	return nil
}
