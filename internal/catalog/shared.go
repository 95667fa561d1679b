package catalog

import (
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
)

// named is a step or a check that a preset offers, and its place in the preset's file.
type named[T []format.Step | format.Keep] struct {
	given T
	at    format.Place
}

// offer makes a preset's steps and checks known to what builds on it.
func (b *builder) offer(preset format.Preset, top format.Place) {
	for name, steps := range preset.Steps {
		b.namedSteps[name] = named[[]format.Step]{steps, top.Key("steps").Key(name)}
	}
	for name, check := range preset.Checks {
		b.namedChecks[name] = named[format.Keep]{check, top.Key("checks").Key(name)}
	}
}

// inPresets reads files from the presets' folder until the function that it returns is called.
func (b *builder) inPresets() (leave func()) {
	own := b.from
	b.from = shared
	return func() { b.from = own }
}

func (b *builder) useSteps(name string, at format.Place) (scenario.Step, []scenario.Command) {
	if !b.choose(at, "step in this bed's presets named", name, slices.Sorted(maps.Keys(b.namedSteps))) {
		return nil, nil
	}
	defer b.inPresets()()
	return b.steps(b.namedSteps[name].given, b.namedSteps[name].at)
}

// useCheck returns the check as a keep, which is all that a check can be.
func (b *builder) useCheck(given format.Keep, at format.Place, asKeep bool) scenario.Keep {
	if given != (format.Keep{Check: format.Check{Use: given.Use}}) {
		b.problem(at, "use takes the place of every other key here")
	}
	if !b.choose(at.Key("use"), "check in this bed's presets named", given.Use, slices.Sorted(maps.Keys(b.namedChecks))) {
		return scenario.Keep{}
	}
	check := b.namedChecks[given.Use]
	if check.given.Unchanged && !asKeep {
		b.problem(at.Key("use"), given.Use+" compares with what was there before the fix, so it belongs under keeps")
	}
	defer b.inPresets()()
	return b.keep(check.given, check.at)
}
