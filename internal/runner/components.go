package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// takeSources reads the arguments of --base or --candidate.
func takeSources(ctx context.Context, args []string) (source.Set, error) {
	sources, err := source.Parse(args)
	if err != nil || len(sources) == 0 {
		return sources, err
	}
	home, err := workspace.UserHome()
	if err != nil {
		return nil, err
	}
	return sources, sources.TakeRevisions(ctx, home.Revisions())
}

// provable leaves out the scenarios that lack a checkout or a fix to judge. One that the user named is an error.
func (f *Flags) provable(selected []scenario.Scenario, o proof.Options, histories map[string]history) ([]scenario.Scenario, error) {
	var kept []scenario.Scenario
	var lacks []error
	for _, s := range selected {
		judged := len(s.Fixes) > 0 || s.NoFault || o.ExpectMended || o.Own.Given() || len(o.Candidate) > 0
		if i := slices.IndexFunc(s.Needs(), func(name string) bool { return o.Base[name].Dir == "" }); i >= 0 {
			lacks = append(lacks, fmt.Errorf("%s needs a checkout; give --base %s=DIR", s.Name, s.Needs()[i]))
		} else if len(s.Needs()) > 0 && !judged && !f.JudgesNoFix && histories[s.Name] == (history{}) {
			lacks = append(lacks, fmt.Errorf("%s has no fix of its own; give --candidate, --fix, --set or --expect mended", s.Name))
		} else if err := f.misfit(s, o); err != nil {
			lacks = append(lacks, err)
		} else {
			kept = append(kept, s)
		}
	}
	if len(f.Names) > 0 || len(kept) == 0 {
		return kept, errors.Join(lacks...)
	}
	return kept, nil
}

// misfit says why a scenario that needs a checkout cannot run on this one, which must not stop the others.
func (f *Flags) misfit(s scenario.Scenario, o proof.Options) error {
	if len(s.Needs()) == 0 || f.AnyRevision {
		return nil
	}
	_, err := proof.Adapt(s, o.Base)
	return err
}

// Components returns what a user can replace in a scenario by a folder, and what by an image.
func Components(s scenario.Scenario) (byFolder, byImage []string) {
	modules, byImage := beds.Replaceable(s.Bed)
	byFolder = slices.Collect(maps.Keys(modules))
	for _, component := range s.Components {
		byFolder = append(byFolder, component.Name)
	}
	slices.Sort(byFolder)
	return byFolder, byImage
}

// cannotUse says which source a scenario has no place for, if any.
func cannotUse(s scenario.Scenario, sources source.Set) string {
	byFolder, byImage := Components(s)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		form, able := "folder", byFolder
		if sources[name].Image != "" {
			form, able = "image", byImage
		}
		if !slices.Contains(able, name) {
			return fmt.Sprintf("%s cannot run on your %s of %s; it takes a folder for: %s; an image for: %s", s.Name, form, name,
				cmp.Or(strings.Join(byFolder, ", "), "nothing"), cmp.Or(strings.Join(byImage, ", "), "nothing"))
		}
	}
	return ""
}

// checkSources refuses sources that no selected scenario takes, and folders that are not what they are given as.
func (f *Flags) checkSources(selected []scenario.Scenario, sources source.Set) error {
	usable := slices.DeleteFunc(slices.Clone(selected), func(s scenario.Scenario) bool { return cannotUse(s, sources) != "" })
	if len(usable) == 0 {
		var reasons []string
		for _, s := range selected {
			reasons = append(reasons, cannotUse(s, sources))
		}
		return fmt.Errorf("%s", strings.Join(reasons, "\n"))
	}
	if f.AnyRevision {
		return nil
	}
	for _, s := range usable {
		if _, err := proof.Adapt(s, sources); err != nil {
			return err
		}
		modules, _ := beds.Replaceable(s.Bed)
		for name, module := range modules {
			if dir := sources[name].Dir; dir != "" {
				if err := images.CheckTree(module, dir); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
