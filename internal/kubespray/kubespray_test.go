package kubespray

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func folder(t *testing.T, files map[string]string) string {
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func checkout(t *testing.T, from, below string) string {
	bounds := fmt.Sprintf("    minimal_ansible_version: %s\r\n    maximal_ansible_version: '%s'\r\n", from, below)
	return folder(t, map[string]string{"cluster.yml": "", "playbooks/ansible_version.yml": bounds})
}

func TestTheAnsibleThatACheckoutGets(t *testing.T) {
	venv := func(version string) string {
		return folder(t, map[string]string{"lib/python3.12/site-packages/ansible/release.py": "__version__ = '" + version + "'"})
	}
	tree := folder(t, map[string]string{"lib/ansible/release.py": `__version__ = "2.18.0.dev0"`})
	const skipsCheck, allows = "system-packages,check)\n", "export ANSIBLE_ALLOW_BROKEN_CONDITIONALS=true\n"
	for name, c := range map[string]struct {
		from, below, ansible string
		strict, onDebian12   bool
		settings, caveat     string
	}{
		"ours is too old":   {from: "2.16.4", below: "2.17.0", onDebian12: true, settings: skipsCheck, caveat: "from 2.16.4 to below 2.17.0, and ran on Debian's 2.14"},
		"ours is too new":   {from: "2.18.0", below: "2.19.0", settings: skipsCheck + allows, caveat: "--strict-conditionals"},
		"strictly":          {from: "2.18.0", below: "2.19.0", strict: true, settings: skipsCheck, caveat: "Debian's 2.19"},
		"ours fits":         {from: "2.19.2", below: "2.20.0", settings: "system-packages)\n"},
		"theirs fits":       {from: "2.17.3", below: "2.18.0", ansible: venv("2.17.5"), onDebian12: true, settings: "system-packages)\n"},
		"a patch too old":   {from: "2.17.3", below: "2.18.0", ansible: venv("2.17.2"), onDebian12: true, settings: skipsCheck, caveat: "your 2.17.2"},
		"theirs as it is":   {from: "2.16.4", below: "2.17.0", ansible: venv("2.19.0"), settings: skipsCheck, caveat: "your 2.19.0"},
		"their source tree": {from: "2.18.0", below: "2.19.0", ansible: tree, settings: "system-packages)\n"},
	} {
		s := scenario.Scenario{Components: Components([]Play{{Theirs: []string{"cluster.yml"}}})}
		var err error
		if c.strict {
			s = Strictly([]scenario.Scenario{s})[0]
		}
		for _, component := range s.Components {
			if dir := map[string]string{"ansible": c.ansible, "kubespray": checkout(t, c.from, c.below)}[component.Name]; dir != "" {
				if s, err = component.Use(s, dir); err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
		}
		script, err := fs.ReadFile(s.Bed.Files[len(s.Bed.Files)-1].FS, launcherName)
		settings := strings.Join(regexp.MustCompile(`(?m)^(options=|export ANSIBLE_ALLOW).*\n`).FindAllString(string(script), -1), "")
		if err != nil || settings != "options=(--skip-tags "+c.settings || (s.Bed.Console.From == debian12) != c.onDebian12 {
			t.Errorf("%s: the settings are %q (%v), on %v", name, settings, err, s.Bed.Console.From)
		}
		if caveats := strings.Join(s.Caveats, ""); !strings.Contains(caveats, c.caveat) || (caveats == "") != (c.caveat == "") {
			t.Errorf("%s: the caveats are %q, want %q", name, caveats, c.caveat)
		}
	}
}

func TestFoldersThatAreNotWhatTheyAreGivenAs(t *testing.T) {
	if _, err := useAnsible(scenario.Scenario{}, folder(t, map[string]string{"pyvenv.cfg": ""})); err == nil || !strings.Contains(err.Error(), "0 copies") {
		t.Errorf("an empty environment: %v", err)
	}
	if _, err := (Play{Theirs: []string{"clustr.yml"}}).use(scenario.Scenario{}, checkout(t, "2.18.0", "2.19.0")); err == nil || !strings.Contains(err.Error(), "no clustr.yml") {
		t.Errorf("a mistyped playbook: %v", err)
	}
	own := scenario.Scenario{Bed: bed.Spec{Files: []image.File{{FS: fstest.MapFS{"kubespray/cluster.yml": {}}, From: "kubespray", To: checkoutDir}}}}
	if _, err := (Play{Theirs: []string{"cluster.yml"}}).use(own, checkout(t, "2.18.0", "2.19.0")); err == nil || !strings.Contains(err.Error(), "both have") {
		t.Errorf("a file that the scenario has too: %v", err)
	}
	for _, template := range []string{"roles/etcd/tasks/main.yml", "roles/../../x/templates/y", "/roles/etcd/templates/x"} {
		if _, err := Render(template); err == nil {
			t.Errorf("%s is taken for a template", template)
		}
	}
}

func TestOnlyTheTaskThatStopsAPlayIsARefusal(t *testing.T) {
	const (
		passed  = "TASK [Stop if the owner is \"wrong\"] ***\nok: [node1]\n\n"
		refused = "TASK [Check] ***\n" + `fatal: [node1]: FAILED! => {"msg": "the owner\nis \"wrong\""}` + "\n"
		other   = "TASK [Download] ***\nfatal: [node1]: FAILED! => {\"msg\": \"no route\"}\n\n"
		recap   = "PLAY RECAP ***\nnode1 : ok=1 changed=0 unreachable=0 failed=1\n"
	)
	for output, want := range map[string]bool{
		refused + recap: true,
		strings.Replace(passed, "ok: [node1]", `failed: [node1] (item=1) => {"msg": "no"}`, 1) + recap: true,
		passed + other + recap:                    false,
		refused + "...ignoring\n" + other + recap: false,
		refused + other + recap:                   false,
		refused + "...ignoring\n" + recap:         false,
	} {
		if StoppedWith(output, `the owner is "wrong"`) != want {
			t.Errorf("want %v for:\n%s", want, output)
		}
	}
}
