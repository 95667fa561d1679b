package runner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/proof"
)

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
func checkSources(selected []scenario.Scenario, sources source.Set) error {
	usable := slices.DeleteFunc(slices.Clone(selected), func(s scenario.Scenario) bool { return cannotUse(s, sources) != "" })
	if len(usable) == 0 {
		var reasons []string
		for _, s := range selected {
			reasons = append(reasons, cannotUse(s, sources))
		}
		return fmt.Errorf("%s", strings.Join(reasons, "\n"))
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
