package proof

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// variant is a scenario as it runs on one set of sources.
type variant struct {
	scenario.Scenario
	blueprint Blueprint
}

// Adapt returns a scenario as it runs on the user's sources.
func Adapt(s scenario.Scenario, sources source.Set) (scenario.Scenario, error) {
	for _, component := range s.Components {
		if given := sources[component.Name]; given.Dir != "" {
			var err error
			if s, err = component.Use(s, given.Dir); err != nil {
				return s, fmt.Errorf("%s=%s: %w", component.Name, strings.TrimSuffix(given.UsersDir()+"@"+given.Revision, "@"), err)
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
	r.StandIns, r.Caveats = slices.Clone(p.base.StandIns), slices.Clone(p.base.Caveats)
	if p.candidate != nil {
		r.StandIns, r.Caveats = union(r.StandIns, p.candidate.StandIns), union(r.Caveats, p.candidate.Caveats)
	}
	versions := p.base.blueprint.Versions()
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		if !p.replaced(name) {
			r.Real = append(r.Real, result.Part{Name: name, Version: versions[name]})
		}
	}
	sources := map[string]source.Set{baseRole: p.options.Base, candidateRole: p.options.Candidate}
	for i := range r.Inputs {
		var err error
		if input := &r.Inputs[i]; input.Image == "" {
			dir := sources[input.Role][input.Component].Dir
			if input.Commit, input.Modified = source.Commit(ctx, dir); input.Commit != "" && input.Revision == "" {
				input.Ref = source.Ref(ctx, dir)
			}
		} else if input.ImageID, err = p.base.blueprint.ImageID(ctx, input.Image); err != nil {
			return err
		}
	}
	return nil
}

// replaced reports whether the user's source takes the place of one of the bed's parts.
func (p *proof) replaced(part string) bool {
	if i := slices.IndexFunc(p.base.Components, func(c scenario.Component) bool { return c.Replaces == part }); i >= 0 {
		part = p.base.Components[i].Name
	}
	_, given := p.options.Base[part]
	return given
}

func union(first, second []string) []string {
	return append(first, slices.DeleteFunc(slices.Clone(second), func(text string) bool { return slices.Contains(first, text) })...)
}
