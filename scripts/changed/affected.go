package main

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/catalog"
)

// engine is what every proof runs on.
var engine = []string{
	"go.mod", "fixtures/images", "harness", "internal/beds", "internal/catalog", "internal/console", "internal/images",
	"internal/kubernetes", "internal/kubespray", "internal/machine", "internal/proof", "internal/runner", "internal/store",
}

// affected names the scenarios whose own folder changed, then those whose fixtures did, then all if the engine did.
func affected(entries []catalog.Entry, files []string) (names []string) {
	files = slices.DeleteFunc(slices.Clone(files), reachesNoBed)
	for _, inputsOf := range []func(catalog.Entry) []string{
		func(e catalog.Entry) []string { return []string{e.Dir} },
		fixturesOf,
		func(catalog.Entry) []string { return engine },
	} {
		for _, entry := range entries {
			if !slices.Contains(names, entry.Name) && anyWithin(files, inputsOf(entry)) {
				names = append(names, entry.Name)
			}
		}
	}
	return names
}

func reachesNoBed(file string) bool {
	isExcerpt, _ := path.Match("scenarios/*/*/logs/*", file) // the pattern is sound
	return isExcerpt || path.Ext(file) == ".md" || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "/testdata/")
}

func fixturesOf(entry catalog.Entry) []string {
	inputs := slices.Clone(entry.Fixtures)
	for name, module := range beds.Contents(entry.Bed).Modules {
		pin := "fixtures/pins/" + cmp.Or(module.Pin, name)
		inputs = append(inputs, pin+".mod", pin+".sum")
	}
	return inputs
}

func anyWithin(files, inputs []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		return slices.ContainsFunc(inputs, func(input string) bool { return file == input || strings.HasPrefix(file, input+"/") })
	})
}
