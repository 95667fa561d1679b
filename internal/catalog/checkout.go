package catalog

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// ModulePath is kuberepro's own.
const ModulePath = "github.com/kuberepro/kuberepro"

// OfCheckout returns the folder of the built-in scenarios, as a path from the working folder, if dir is inside a
// checkout of kuberepro.
func OfCheckout(dir string) (scenarios string, found bool) {
	here, hereErr := realPath(".")
	root, err := realPath(dir)
	for ; hereErr == nil && err == nil && root != filepath.Dir(root); root = filepath.Dir(root) {
		if mod, err := os.ReadFile(filepath.Join(root, "go.mod")); err == nil {
			scenarios, err = filepath.Rel(here, filepath.Join(root, "scenarios"))
			return scenarios, err == nil && modfile.ModulePath(mod) == ModulePath
		}
	}
	return "", false
}

// IsBuiltIn reports whether dir is, or is inside, the scenarios folder of a checkout.
func IsBuiltIn(dir string) bool {
	scenarios, found := OfCheckout(dir)
	top, topErr := realPath(scenarios)
	given, _ := realPath(dir)
	inside, err := filepath.Rel(top, given)
	return found && topErr == nil && err == nil && filepath.IsLocal(inside)
}
