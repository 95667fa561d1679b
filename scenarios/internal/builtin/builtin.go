// Package builtin finds the catalog's scenarios by name.
package builtin

import (
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios"
)

// Named panics on a wrong name, which is a constant in the caller.
func Named(name string) scenario.Scenario {
	for _, s := range scenarios.All() {
		if s.Name == name {
			return s
		}
	}
	panic("the catalog has no scenario " + name)
}
