package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// keptRecord needs no catalog, unless there is no such bed and the name may be mistyped.
func (k *known) keptRecord(name string) (workspace.Kept, error) {
	home, err := workspace.UserHome()
	if err != nil {
		return workspace.Kept{}, err
	}
	kept, err := workspace.Kept{}, scenario.CheckName(name)
	if err == nil {
		if kept, err = home.Kept(name); !errors.Is(err, workspace.ErrNotKept) {
			return kept, err
		}
	}
	_, unknown := k.find(name)
	return kept, cmp.Or(unknown, usage.Mistake(err))
}

// keptScenario is the scenario by which a kept bed is judged.
func (k *known) keptScenario(kept workspace.Kept) (scenario.Scenario, error) {
	all, err := k.keptCatalog(kept)
	if err != nil {
		return scenario.Scenario{}, err
	}
	s, err := runner.Find(all, kept.Scenario)
	switch {
	case err != nil && kept.Catalog != "":
		err = fmt.Errorf("%s is no longer in %s; give its folder with --catalog", kept.Scenario, kept.Catalog)
	case err != nil:
		err = fmt.Errorf("the checks of %[1]s are in the Go suite that kept its bed, so only `kuberepro shell %[1]s` can use it", kept.Scenario)
	case s.Bed.Kind != kept.Kind || s.Bed.Nodes != kept.Nodes:
		err = fmt.Errorf("%[1]s now has another bed than the one that was kept; start a new one with `kuberepro break %[1]s`", kept.Scenario)
	}
	if err != nil {
		return s, usage.Mistake(err)
	}
	return proof.Adapt(s, kept.Sources)
}

// keptCatalog reads the folder that the bed's scenario came from, as long as that exists.
func (k *known) keptCatalog(kept workspace.Kept) ([]scenario.Scenario, error) {
	if _, err := os.Stat(kept.Catalog); err != nil {
		return k.all()
	}
	entries, err := catalog.ReadDir(kept.Catalog)
	switch {
	case errors.Is(err, catalog.ErrEmpty):
		return k.all()
	case err != nil:
		return nil, usage.Mistake(err)
	}
	return catalog.Scenarios(entries), nil
}

func withKeptBed(ctx context.Context, kept workspace.Kept, spec bed.Spec, use func(*beds.Running) error) (err error) {
	lab, err := beds.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, lab.Close(ctx)) }()
	running, err := lab.Attach(ctx, kept, spec)
	if err != nil {
		return err
	}
	return use(running)
}
