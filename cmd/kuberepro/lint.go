package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/catalog/lint"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/usage"
	"github.com/kuberepro/kuberepro/scenarios"
)

func lintCommand(k *known) *cobra.Command {
	var shellcheck bool
	cmd := &cobra.Command{
		Use:   "lint [DIR...]",
		Short: "Check scenarios without Docker",
		Long: `lint reads each scenario in DIR, and checks that its scripts are valid bash, that none of its scripts and files
holds its signature, and that diagnose finds it in its logs/*.log and not in its logs/not-*.log. A scenario
that the other commands would not read, for its file's name or a hidden folder, is a mistake too.

DIR is a catalog or one scenario's folder. The default is the folders of --catalog, or else a checkout's scenarios/,
or else the working folder. It exits 2 if it finds a mistake.`,
		Example:           "  kuberepro lint my-scenarios\n  kuberepro lint scenarios/etcd --shellcheck",
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			entries, problems := readToLint(k.lintFolders(dirs))
			for _, entry := range entries {
				problems = append(problems, lint.Check(cmd.Context(), entry)...)
			}
			var unchecked error
			if shellcheck {
				var found []error
				found, unchecked = lint.Shellcheck(cmd.Context(), entries)
				problems = append(problems, found...)
			}
			if err := errors.Join(distinct(problems)...); err != nil {
				return usage.Mistake(errors.Join(err, unchecked))
			} else if unchecked != nil {
				return unchecked
			}
			ui.New(cmd.OutOrStdout()).Line(fmt.Sprintf("no mistakes; scenarios checked: %d", len(entries)))
			return nil
		},
	}
	cmd.Flags().BoolVar(&shellcheck, "shellcheck", false, "also run shellcheck on every script, inline ones too")
	return cmd
}

func (k *known) lintFolders(given []string) []string {
	if len(given) > 0 {
		return append(catalog.Folders(given), k.folders...).Distinct()
	}
	if all := k.folders.All(); len(all) > 0 {
		return all
	}
	if builtIn, found := catalog.OfCheckout("."); found {
		return []string{builtIn}
	}
	return []string{"."}
}

// readToLint returns the scenarios that load, and the mistakes of the others.
func readToLint(dirs []string) (entries []catalog.Entry, problems []error) {
	// A mistake in a scenario that is compiled in must not keep lint from the files that would mend it.
	builtIn, _ := catalog.BuiltIn(scenarios.Catalog)
	var loaded []string
	for _, dir := range dirs {
		taken := catalog.Scenarios(entries)
		if !catalog.IsBuiltIn(dir) {
			taken = append(taken, builtIn...)
		}
		found, err := catalog.ReadDir(dir)
		entries, problems = append(entries, found...), append(problems, err)
		for _, entry := range found {
			problems = append(problems, entry.CheckNameIsFree(taken))
		}
		if err == nil || errors.Is(err, catalog.ErrEmpty) {
			loaded = append(loaded, dir)
		}
	}
	for _, dir := range loaded {
		problems = append(problems, catalog.Unread(dir, entries)...)
	}
	return entries, problems
}

// distinct is for the mistakes of a preset or an alias, which are found at each use.
func distinct(problems []error) (found []error) {
	for _, problem := range problems {
		if problem != nil && !slices.ContainsFunc(found, func(other error) bool { return other.Error() == problem.Error() }) {
			found = append(found, problem)
		}
	}
	return found
}
