package proof

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// variant is a scenario as it runs on one set of sources.
type variant struct {
	scenario.Scenario
	blueprint beds.Blueprint
}

// Adapt returns a scenario as it runs on the user's sources.
func Adapt(s scenario.Scenario, sources source.Set) (scenario.Scenario, error) {
	for _, component := range s.Components {
		if dir := sources[component.Name].Dir; dir != "" {
			var err error
			if s, err = component.Use(s, dir); err != nil {
				return s, fmt.Errorf("%s=%s: %w", component.Name, dir, err)
			}
		}
	}
	return s, nil
}

func (p *proof) prepare(ctx context.Context, s scenario.Scenario, sources source.Set) (*variant, error) {
	s, err := Adapt(s, sources)
	if err != nil {
		return nil, err
	}
	blueprint, err := p.lab.Prepare(ctx, s.Bed, sources, p.observer.Note)
	return &variant{Scenario: s, blueprint: blueprint}, err
}

// describe records what the verdict is worth: the real parts, the stand-ins and the user's inputs.
func (p *proof) describe(ctx context.Context, r *result.Result) error {
	r.StandIns = slices.Clone(p.base.StandIns)
	versions := p.base.blueprint.Versions()
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		if _, replaced := p.options.Base[name]; !replaced {
			r.Real = append(r.Real, result.Part{Name: name, Version: versions[name]})
		}
	}
	if p.candidate != nil {
		for _, standIn := range p.candidate.StandIns {
			if !slices.Contains(r.StandIns, standIn) {
				r.StandIns = append(r.StandIns, standIn)
			}
		}
	}
	for i := range r.Inputs {
		var err error
		if input := &r.Inputs[i]; input.Image == "" {
			input.Commit, input.Modified = source.Commit(ctx, input.Dir)
		} else if input.ImageID, err = p.base.blueprint.ImageID(ctx, input.Image); err != nil {
			return err
		}
	}
	return nil
}
