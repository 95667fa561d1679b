package catalog

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// Folders are the user's catalogs, as --catalog gives them.
type Folders []string

// Bind declares --catalog.
func (f *Folders) Bind(set *pflag.FlagSet) {
	set.StringArrayVar((*[]string)(f), "catalog", nil, "add the scenarios in `DIR`, besides those in KUBEREPRO_CATALOG")
}

// All adds the folders that KUBEREPRO_CATALOG lists as PATH does.
func (f Folders) All() []string {
	return slices.Concat(f, filepath.SplitList(os.Getenv("KUBEREPRO_CATALOG"))).Distinct()
}

// Distinct leaves out any folder that is given twice.
func (f Folders) Distinct() []string {
	var dirs, seen []string
	for _, dir := range f {
		if absolute, _ := realPath(dir); dir != "" && (absolute == "" || !slices.Contains(seen, absolute)) {
			dirs, seen = append(dirs, dir), append(seen, absolute)
		}
	}
	return dirs
}

// AddTo returns the known scenarios, followed by the user's. A mistake in those is a usage error.
func (f Folders) AddTo(known []scenario.Scenario) ([]scenario.Scenario, error) {
	all := slices.Clone(known)
	var problems []error
	for _, dir := range f.All() {
		entries, err := ReadDir(dir)
		problems = append(problems, err)
		for _, entry := range entries {
			problems = append(problems, entry.CheckNameIsFree(all))
			all = append(all, entry.Scenario)
		}
	}
	if err := errors.Join(problems...); err != nil {
		return all, usage.Mistake(err)
	}
	return all, nil
}
