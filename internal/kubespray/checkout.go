package kubespray

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const component, ansibleComponent = "kubespray", "ansible"

var debian12 = &image.Image{Name: "debian", Suite: "bookworm"}

const (
	debian12Ansible = "v2.14"
	debian13Ansible = "v2.19"
	// firstForDebian13 is the least that a checkout must ask for, since 2.19 refuses templates that older ones have.
	// A whole playbook never runs on 2.14, which fails at the first with_first_found that has an undefined name.
	firstForDebian13 = "v2.17"
)

// Components lets a scenario's plays run on the user's Ansible and checkout. The first play that has a part for
// the checkout describes them all.
func Components(plays []Play) []scenario.Component {
	components := []scenario.Component{{Name: ansibleComponent, Replaces: "ansible-core", Use: useAnsible}} // first, since use asks for it
	if i := slices.IndexFunc(plays, func(p Play) bool { return len(p.Theirs) > 0 }); i >= 0 {
		required := slices.ContainsFunc(plays, func(p Play) bool { return p.Ours == "" })
		components = append(components, scenario.Component{Name: component, Use: plays[i].use, Required: required})
		if plays[i].Whole {
			components[len(components)-1].Reads = reads
			components = append(components, scenario.Component{Name: "artifacts", Use: useArtifacts})
		}
	}
	return components
}

// componentOf returns the zero value for a component that the scenario lacks.
func componentOf(s scenario.Scenario, name string) scenario.Component {
	if i := slices.IndexFunc(s.Components, func(c scenario.Component) bool { return c.Name == name }); i >= 0 {
		return s.Components[i]
	}
	return scenario.Component{}
}

func changeComponent(s scenario.Scenario, name string, change func(*scenario.Component)) scenario.Scenario {
	s.Components = slices.Clone(s.Components)
	for i := range s.Components {
		if s.Components[i].Name == name {
			change(&s.Components[i])
		}
	}
	return s
}

// Strictly returns the scenarios without the allowance that a checkout gets on an Ansible that is too new for it.
func Strictly(scenarios []scenario.Scenario) []scenario.Scenario {
	scenarios = slices.Clone(scenarios)
	for i, s := range scenarios {
		scenarios[i] = changeComponent(s, component, func(c *scenario.Component) { c.Strict = true })
	}
	return scenarios
}

func (p Play) use(s scenario.Scenario, dir string) (scenario.Scenario, error) {
	accepted, err := acceptedAnsible(dir)
	if err != nil {
		return s, err
	}
	if entry := p.entry(); !filepath.IsAbs(entry) {
		if _, err := os.Stat(filepath.Join(dir, entry)); err != nil {
			return s, fmt.Errorf("the checkout has no %s; give a path from its top folder", entry)
		}
	}
	if p.Whole {
		if s.Bed.Kubernetes, err = chooseKubernetes(dir, s.Bed.Kubernetes); err != nil {
			return s, err
		}
	}
	if err := checkNothingHides(dir, s.Bed.Files); err != nil {
		return s, err
	}
	s, launcher := p.onAnsible(s, accepted)
	// The ansible package brings the collections.
	s.Bed.Console.Packages = slices.Concat(s.Bed.Console.Packages, []string{"ansible", "python3-netaddr", "python3-jmespath"})
	s.Bed.Files = slices.Concat(s.Bed.Files, []image.File{
		{Component: component, From: ".", To: checkoutDir}, fixtures.File("kubespray", playbooksDir), launcher.program(),
	})
	s.StandIns = slices.Concat([]string{p.departure()},
		slices.DeleteFunc(slices.Clone(s.StandIns), func(standIn string) bool { return standIn == StandIn }))
	return s, nil
}

// checkNothingHides refuses a scenario's file that has the place of one of the checkout's, since only one could count.
func checkNothingHides(dir string, files []image.File) error {
	for _, file := range files {
		for _, name := range bed.Paths(file) {
			if inside, below := strings.CutPrefix(name, checkoutDir+"/"); below {
				if _, err := os.Lstat(filepath.Join(dir, inside)); err == nil {
					return fmt.Errorf("the scenario and the checkout both have %s; rename the scenario's, and copy it there in a step", name)
				}
			}
		}
	}
	return nil
}

// onAnsible chooses the console's Ansible, and says how the checkout runs on that.
func (p Play) onAnsible(s scenario.Scenario, accepted versionRange) (scenario.Scenario, launcher) {
	version, whose := componentOf(s, ansibleComponent).Version, "your"
	if version == "" {
		if version, whose = debian13Ansible, "Debian's"; semver.Compare(accepted.from, firstForDebian13) < 0 && !p.Whole {
			version, s.Bed.Console.From = debian12Ansible, debian12
		}
	}
	l := launcher{partial: !p.Whole}
	if l.partial {
		l.skippedTags = append(l.skippedTags, "system-packages") // which needs a source of packages
	}
	if !accepted.has(version) {
		l.skippedTags = append(l.skippedTags, "check") // the test of Ansible's version
		caveat := fmt.Sprintf("Kubespray asks for ansible-core from %s to below %s, and ran on %s %s with its version check skipped.",
			accepted.from[1:], accepted.below[1:], whose, version[1:])
		if version == debian13Ansible && !componentOf(s, component).Strict {
			l.allowsBrokenConditionals = true
			allowed := " Conditions that are not booleans were allowed; --strict-conditionals refuses them."
			if p.Whole {
				l.worksAround = true
				allowed = " Conditions that are not booleans were allowed, and these variables work around that Ansible: " +
					variablesIn(workarounds) + ". --strict-conditionals takes both away."
			}
			caveat += allowed
		}
		s.Caveats = slices.Concat(s.Caveats, []string{caveat + " --base ansible=DIR gives another Ansible."})
	}
	return s, l
}

// versionRange holds versions in the form v2.17.3.
type versionRange struct{ from, below string }

// has takes a version without a patch number, as Debian's are here, for the latest of its series.
func (r versionRange) has(version string) bool {
	from := r.from
	if version == semver.MajorMinor(version) {
		from = semver.MajorMinor(from)
	}
	return semver.Compare(from, version) <= 0 && semver.Compare(version, r.below) < 0
}

var ansibleBounds = regexp.MustCompile(`(?s)minimal_ansible_version:\s*["']?(\d+\.\d+\.\d+).*?maximal_ansible_version:\s*["']?(\d+\.\d+\.\d+)`)

func acceptedAnsible(dir string) (versionRange, error) {
	check, err := os.ReadFile(filepath.Join(dir, "playbooks", "ansible_version.yml"))
	if err != nil {
		return versionRange{}, fmt.Errorf("give the top folder of a Kubespray checkout, v2.22 or later: %w", err)
	}
	found := ansibleBounds.FindStringSubmatch(string(check))
	if found == nil {
		return versionRange{}, errors.New("playbooks/ansible_version.yml lacks minimal_ansible_version or maximal_ansible_version, by which the console's Ansible is chosen")
	}
	return versionRange{"v" + found[1], "v" + found[2]}, nil
}
