// Package version says which kuberepro this is.
package version

import "runtime/debug"

// release is set by `make dist`.
var release string

// String returns the release, or what Go recorded of the checkout.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
