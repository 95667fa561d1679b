// Package scenarios is the catalog: a folder for each report, inside one for each project.
package scenarios

import (
	"embed"
	"slices"
	"sync"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
)

//go:embed all:*/*
var files embed.FS

//go:embed schema.json
var schema string

// Schema returns the JSON Schema of a scenario.yaml.
func Schema() []byte { return []byte(schema) }

var load = sync.OnceValues(func() ([]catalog.Entry, error) { return catalog.ReadFS(files, "scenarios") })

// All returns the scenarios of the Catalog that run without a checkout of the user's.
func All() []scenario.Scenario {
	return slices.DeleteFunc(Catalog(), func(s scenario.Scenario) bool { return len(s.Needs()) > 0 })
}

// Catalog returns every scenario, by project and name. It panics if one that is built in has a mistake, which
// `kuberepro lint scenarios` shows.
func Catalog() []scenario.Scenario {
	entries, err := load()
	if err != nil {
		panic(&catalog.BuiltInError{Err: err})
	}
	return catalog.Scenarios(entries)
}
