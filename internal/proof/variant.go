package proof

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/source"
)

// variant is a scenario as it runs on one set of sources.
type variant struct {
	scenario.Scenario
	blueprint Blueprint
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
	if err := p.base.addInputs(ctx, r, "base", p.options.Base); err != nil || p.candidate == nil {
		return err
	}
	for _, standIn := range p.candidate.StandIns {
		if !slices.Contains(r.StandIns, standIn) {
			r.StandIns = append(r.StandIns, standIn)
		}
	}
	return p.candidate.addInputs(ctx, r, "candidate", p.options.Candidate)
}

func (v *variant) addInputs(ctx context.Context, r *result.Result, role string, sources source.Set) (err error) {
	for _, component := range slices.Sorted(maps.Keys(sources)) {
		input := result.Input{Role: role, Component: component, Dir: sources[component].Dir, Image: sources[component].Image}
		if input.Image == "" {
			input.Commit, input.Modified = source.Commit(ctx, input.Dir)
		} else if input.ImageID, err = v.blueprint.ImageID(ctx, input.Image); err != nil {
			return err
		}
		r.Inputs = append(r.Inputs, input)
	}
	return nil
}
