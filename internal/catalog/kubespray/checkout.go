package kubespray

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const component = "kubespray"

// Debian 12 has ansible-core 2.14 and Debian 13 has 2.19, which refuses templates that older Kubespray has.
var (
	debian12       = &image.Image{Name: "debian", Suite: "bookworm"}
	minimalAnsible = regexp.MustCompile(`minimal_ansible_version:\s*["']?2\.(\d+)`)
)

const firstMinorForDebian13 = 17

// Components lets the play run on the user's checkout.
func (p Play) Components() []scenario.Component {
	return []scenario.Component{{Name: component, Use: p.use}}
}

func (p Play) use(s scenario.Scenario, dir string) (scenario.Scenario, error) {
	minor, err := ansibleMinor(dir)
	if err != nil {
		return s, err
	}
	if minor < firstMinorForDebian13 {
		s.Bed.Console.From = debian12
	}
	// The ansible package brings the collections.
	s.Bed.Console.Packages = slices.Concat(s.Bed.Console.Packages, []string{"ansible", "python3-netaddr", "python3-jmespath"})
	s.Bed.Files = slices.Concat(s.Bed.Files, []image.File{{Component: component, From: ".", To: bed.WorkDir + "/kubespray"}})
	s.StandIns = slices.Concat([]string{
		"Only part of the Kubespray checkout runs (" + strings.Join(p.Theirs, " ") + "), on Debian's Ansible with the version check skipped, " +
			"and with the work on swap, kernel settings, DNS and ping turned off.",
	}, slices.DeleteFunc(slices.Clone(s.StandIns), func(standIn string) bool { return standIn == StandIn }))
	return s, nil
}

// ansibleMinor returns N where the checkout asks for ansible-core 2.N or later.
func ansibleMinor(dir string) (int, error) {
	check, err := os.ReadFile(filepath.Join(dir, "playbooks", "ansible_version.yml"))
	if err != nil {
		return 0, fmt.Errorf("give the top folder of a Kubespray checkout, v2.22 or later: %w", err)
	}
	found := minimalAnsible.FindSubmatch(check)
	if found == nil {
		return 0, errors.New("playbooks/ansible_version.yml has no minimal_ansible_version, by which the console's Ansible is chosen")
	}
	return strconv.Atoi(string(found[1]))
}
