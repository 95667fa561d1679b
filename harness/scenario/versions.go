package scenario

import "golang.org/x/mod/semver"

// Versions says how a scenario fares on each version of Kubernetes, written as "v1.33". The zero value says
// that it fails on all.
type Versions struct {
	// It is not-applicable before Since, and from Until on.
	Since, Until string
	// From Mended on, upstream has cured the fault, and the scenario expects the verdict mended.
	Mended string
}

// Commits says how a scenario fares on a checkout that has a commit. Each is a hash, or empty.
type Commits struct {
	// With Until it is not-applicable, and with Mended it expects the verdict mended.
	Until, Mended string
}

// Apply reports whether the scenario applies to a version.
func (v Versions) Apply(version string) bool {
	return (v.Since == "" || reached(version, v.Since)) && !reached(version, v.Until)
}

// MendedIn reports whether the fault is cured in a version.
func (v Versions) MendedIn(version string) bool { return reached(version, v.Mended) }

func reached(version, bound string) bool { return bound != "" && semver.Compare(version, bound) >= 0 }

func (v Versions) String() string {
	text := "every version"
	if v.Since != "" {
		text += " since " + v.Since
	}
	if v.Until != "" {
		text += " before " + v.Until
	}
	if v.Mended != "" {
		text += "; mended in " + v.Mended
	}
	return text
}
