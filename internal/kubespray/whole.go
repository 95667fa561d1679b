package kubespray

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// The fixtures with the variables that a whole play gets.
const (
	bedVariables = "deploy/bed/variables/bed.yml"
	workarounds  = "deploy/bed/ansible-2.19.yml"
)

var topLevelKey = regexp.MustCompile(`(?m)^(\w+): ?([^\n]*)`)

// variablesIn lists a fixture's variables, each with its value if that is a plain word and not the mirror's address.
func variablesIn(fixture string) string {
	var names []string
	for _, found := range topLevelKey.FindAllStringSubmatch(fixtures.Text(fixture), -1) {
		if name, value := found[1], found[2]; value == "" || strings.Contains(value, "mirror:") {
			names = append(names, name)
		} else {
			names = append(names, name+"="+value)
		}
	}
	return strings.Join(names, ", ")
}

const checksumsFile = "roles/kubespray_defaults/vars/main/checksums.yml"

// knownKubernetes lists the versions for which a checkout has checksums. The first is its default.
func knownKubernetes(dir string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(dir, checksumsFile))
	if err != nil {
		return nil, fmt.Errorf("a whole playbook needs a checkout of Kubespray v2.28 or later: %w", err)
	}
	var checksums struct {
		Kubelet struct {
			Versions yaml.Node `yaml:"amd64"`
		} `yaml:"kubelet_checksums"`
	}
	if err := yaml.Unmarshal(text, &checksums); err != nil {
		return nil, fmt.Errorf("reading %s: %w", checksumsFile, err)
	}
	var versions []string
	for pair := range slices.Chunk(checksums.Kubelet.Versions.Content, 2) {
		versions = append(versions, "v"+pair[0].Value)
	}
	if len(versions) == 0 {
		return nil, fmt.Errorf("%s has no kubelet_checksums for amd64, by which Kubernetes is chosen", checksumsFile)
	}
	return versions, nil
}

const validationFile = "roles/validate_inventory/tasks/main.yml"

// wantsKnownRelease reports whether a checkout stops at a release that it does not list, even if it is given the checksums.
func wantsKnownRelease(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, validationFile)) // older checkouts have no such file
	return strings.Contains(string(text), "kube_version in kubelet_checksums")
}

// chooseKubernetes prefers the user's version, then a pinned one, whose programs other beds share, then the checkout's default.
func chooseKubernetes(dir, asked string) (string, error) {
	known, err := knownKubernetes(dir)
	if err != nil {
		return "", err
	}
	// nearest is the latest known release of a version's series that is not after it.
	nearest := func(version string) string {
		i := slices.IndexFunc(known, func(v string) bool {
			return semver.MajorMinor(v) == semver.MajorMinor(version) && semver.Compare(v, version) <= 0
		})
		if i < 0 {
			return ""
		}
		return known[i]
	}
	exact := wantsKnownRelease(dir)
	accepts := func(version string) bool { return slices.Contains(known, version) || !exact && nearest(version) != "" }
	switch {
	case asked == "" || accepts(asked):
	case nearest(asked) != "":
		return "", fmt.Errorf("the checkout has no checksums for Kubernetes %s, and refuses such a release; give --kubernetes %s, or leave that out",
			asked, nearest(asked))
	default:
		return "", fmt.Errorf("the checkout deploys Kubernetes from %s to %s, and not %s; choose one with --kubernetes, or leave that out",
			known[len(known)-1], known[0], asked)
	}
	choices := slices.Concat([]string{asked}, kubernetes.Versions())
	if i := slices.IndexFunc(choices, accepts); i >= 0 {
		return choices[i], nil
	}
	return kubernetes.Version(known[0])
}

// reads reports whether a checkout's roles or playbooks mention a variable, so that a mistyped one is refused.
func reads(dir, variable string) (found bool) {
	top, _, _ := strings.Cut(variable, ".")
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(top) + `\b`)
	if strings.HasPrefix(top, "ansible_") { // Ansible's own
		return true
	}
	for _, folder := range []string{"roles", "playbooks"} {
		_ = fs.WalkDir(os.DirFS(dir), folder, func(name string, _ fs.DirEntry, _ error) error {
			if found {
				return fs.SkipAll
			}
			if slices.Contains([]string{".yml", ".yaml", ".j2"}, path.Ext(name)) {
				text, _ := os.ReadFile(filepath.Join(dir, name)) // a file that cannot be read mentions nothing
				found = word.Match(text)
			}
			return nil
		})
	}
	return found && top != ""
}
