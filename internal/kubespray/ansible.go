package kubespray

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// usersAnsible is where the console has the user's Python packages.
const usersAnsible = "/opt/ansible"

// besideAnsible is what else is taken from a virtual environment. It is plain Python, so it runs on the console's.
var besideAnsible = []string{
	"jinja2", "netaddr", "jmespath",
	"ansible_collections/ansible/netcommon", "ansible_collections/ansible/posix", "ansible_collections/ansible/utils",
	"ansible_collections/community/crypto", "ansible_collections/community/docker", "ansible_collections/community/general",
	"ansible_collections/kubernetes/core",
}

// Debian's ansible commands only import the package, so the first on Python's path is the one that runs.
const putFirstOnPath = `
echo 'import sys; sys.path.insert(0, "` + usersAnsible + `")' >/usr/lib/python3/dist-packages/users-ansible.pth
python3 -m compileall -qq ` + usersAnsible + `/ansible || true # its examples are not all Python
ansible-playbook --version </dev/null 2>&1 | tee /dev/stderr | grep -F ` + usersAnsible + `/ansible`

// firstForPython313 is the first ansible-core that supports Debian 13's Python.
const firstForPython313 = "v2.18"

var releaseVersion = regexp.MustCompile(`__version__ = ['"](\d+\.\d+\.\d+)`)

// useAnsible puts the Ansible of a virtual environment or a source tree on the console.
func useAnsible(s scenario.Scenario, dir string) (scenario.Scenario, error) {
	var releases []string
	for _, pattern := range []string{"lib/ansible/release.py", "lib/python3*/site-packages/ansible/release.py"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the pattern is sound
		releases = append(releases, found...)
	}
	if len(releases) != 1 {
		return s, fmt.Errorf("it holds %d copies of ansible-core; give the top folder of a virtual environment that has one, or of its source tree", len(releases))
	}
	packages := os.DirFS(filepath.Join(dir, path.Dir(path.Dir(releases[0]))))
	s.Bed.Console.Files = slices.Clone(s.Bed.Console.Files)
	for _, name := range append([]string{"ansible"}, besideAnsible...) {
		if _, err := fs.Stat(packages, name); err == nil {
			s.Bed.Console.Files = append(s.Bed.Console.Files, image.File{FS: packages, From: name, To: path.Join(usersAnsible, name)})
		}
	}
	release, err := os.ReadFile(filepath.Join(dir, releases[0]))
	if err != nil {
		return s, err
	}
	found := releaseVersion.FindSubmatch(release)
	if found == nil {
		return s, errors.New(releases[0] + " names no version, by which the console's Python is chosen")
	}
	version := "v" + string(found[1])
	s = changeComponent(s, ansibleComponent, func(c *scenario.Component) { c.Version = version })
	if semver.Compare(version, firstForPython313) < 0 {
		s.Bed.Console.From = debian12
	}
	s.Bed.Console.Script += putFirstOnPath
	s.StandIns = slices.Concat(s.StandIns, []string{
		"Your ansible-core " + version[1:] + " runs on Debian's Python, with Debian's copy of each library and collection that is compiled or that it lacks.",
	})
	return s, nil
}
