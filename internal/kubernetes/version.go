package kubernetes

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// oldest is the first series whose programs and kubeadm configuration the beds know.
const oldest = "v1.32"

// Versions lists the pinned versions, the default first.
func Versions() []string {
	var versions []string
	for _, r := range pinned {
		versions = append(versions, r.Version)
	}
	return versions
}

// Version returns the release that a user means by "v1.35.4", by the series of a pin such as "1.32", or by nothing.
func Version(typed string) (string, error) {
	wanted := "v" + strings.TrimPrefix(cmp.Or(typed, Versions()[0]), "v")
	isSeries := wanted == semver.MajorMinor(wanted)
	switch {
	case semver.Major(wanted) != "v1" || !isSeries && wanted != semver.Canonical(wanted):
		return "", fmt.Errorf("%q is not a version of Kubernetes; give one such as %s", typed, Versions()[0])
	case semver.Compare(semver.MajorMinor(wanted), oldest) < 0:
		return "", fmt.Errorf("beds do not run Kubernetes %s; choose %s.0 or later", wanted, oldest)
	case !isSeries:
		return wanted, nil
	case slices.Contains(Versions(), firstChoice(wanted)):
		return firstChoice(wanted), nil
	}
	return "", fmt.Errorf("name a release of Kubernetes %s, such as %s.0; only %s are pinned", wanted, wanted, strings.Join(Versions(), " and "))
}

// firstChoice is the pinned release of a series, or else its first.
func firstChoice(series string) string {
	for _, version := range Versions() {
		if semver.MajorMinor(version) == series {
			return version
		}
	}
	return series + ".0"
}

var seriesOfTree = regexp.MustCompile(`DefaultKubeBinaryVersion = "(1\.\d+)"`)

// VersionOfTree is the version that programs from a checkout report: the preferred one, if the checkout is of its series.
func VersionOfTree(dir, preferred string) (string, error) {
	const file = "staging/src/k8s.io/component-base/version/base.go"
	text, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return "", fmt.Errorf("give the top folder of a checkout of kubernetes/kubernetes: %w", err)
	}
	found := seriesOfTree.FindSubmatch(text)
	if found == nil {
		return "", fmt.Errorf("%s in %s names no version; give a checkout of Kubernetes %s or later", file, dir, oldest)
	}
	if series := "v" + string(found[1]); series != semver.MajorMinor(preferred) {
		return Version(firstChoice(series))
	}
	return preferred, nil
}
