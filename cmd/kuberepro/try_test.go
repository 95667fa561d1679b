package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const tryTemplate = "try --base kubespray=tree --candidate kubespray=tree --render roles/a/templates/b.j2 "

// isolateWithCheckout adds the few files by which a folder, named tree, is taken for Kubespray.
func isolateWithCheckout(t *testing.T) {
	isolate(t)
	if err := os.CopyFS(".", fstest.MapFS{
		"tree/playbooks/ansible_version.yml": {Data: []byte("minimal_ansible_version: 2.18.0\nmaximal_ansible_version: 2.19.0\n")},
		"tree/roles/a/templates/b.j2":        {},
		"check.sh":                           {Data: []byte("\ufefftest -s rendered\r\n")},
	}); err != nil {
		t.Fatal(err)
	}
}

func TestAMistakeInTryExits2AndSavesNothing(t *testing.T) {
	isolateWithCheckout(t)
	for args, says := range map[string]string{
		"try --render roles/a/templates/b.j2":               "--candidate kubespray=DIR",
		tryTemplate + "--playbook cluster.yml":              "give one of",
		tryTemplate + "--check chek.sh":                     "no such file",
		tryTemplate + "--check=":                            "is empty",
		tryTemplate + "--fails-with=":                       "is empty",
		tryTemplate + "--refuses no":                        "needs something to refuse",
		tryTemplate + "--refuses no --check check.sh":       "give one",
		tryTemplate + "--set a=[":                           "not YAML",
		tryTemplate + "--set a;b=1":                         "is not letters",
		tryTemplate + "--nodes 10":                          "from 1 to 9",
		tryTemplate + "--render roles/a/templates/typo":     "the checkout has no roles/a/templates/typo",
		tryTemplate + "--save tree":                         "exists",
		tryTemplate + "--save become-user":                  "exists",
		tryTemplate + "--save Bad_Name":                     "lower-case",
		tryTemplate + "--base ansible=tree":                 "0 copies of ansible-core",
		tryTemplate + "--render= --playbook --tags=etcd":    "not a playbook",
		"bisect become-user kubespray=tree --from a":        "--from and --to",
		"bisect become-user kubespray=tree --from a --to b": "not the top folder of a git checkout",
	} {
		if strings.HasPrefix(args, "try") && !strings.Contains(args, "--save") {
			args += " --save saved"
		}
		if printed, code := kuberepro(t, args); code != 2 || !strings.Contains(printed, says) {
			t.Errorf("%s: exit %d, want 2 and %q in:\n%s", args, code, says, printed)
		}
		if entries, _ := os.ReadDir("."); len(entries) != 2 {
			t.Fatalf("%s left %v", args, entries)
		}
	}
}

func TestASavedTryIsAScenarioThatNeedsACheckout(t *testing.T) {
	isolateWithCheckout(t)
	if printed, code := kuberepro(t, tryTemplate+`--set a=[1,{b:"$(x)"}] --set c= --check check.sh --save mine/my-patch/`); code != 3 {
		t.Fatalf("without Docker: exit %d:\n%s", code, printed)
	}
	if script, err := os.ReadFile("mine/my-patch/check.sh"); err != nil || string(script) != "#!/bin/bash\ntest -s rendered\n" {
		t.Errorf("the check is saved as %q (%v)", script, err)
	}
	for name, want := range map[string]os.FileMode{"": 0o700, "scenario.yaml": 0o600, "check.sh": 0o600} {
		if info, err := os.Stat("mine/my-patch/" + name); err != nil || info.Mode().Perm() != want {
			t.Errorf("%q is saved as %v (%v)", name, info, err)
		}
	}
	for args, want := range map[string]struct {
		code int
		says string
	}{
		"lint mine":                                           {0, "no mistakes"},
		"list --catalog mine":                                 {0, "(needs --base kubespray=DIR)"},
		"show my-patch --catalog mine":                        {0, "--base kubespray=DIR --candidate kubespray=PATCHED"},
		"run my-patch --catalog mine":                         {2, "needs a checkout"},
		"run my-patch --catalog mine --base kubespray=tree":   {2, "has no fix of its own"},
		"break my-patch --catalog mine --base kubespray=tree": {3, "Docker"},
		"run my-patch --catalog mine --base kubespray=tree --candidate kubespray=tree": {3, "1 "},
	} {
		if printed, code := kuberepro(t, args); code != want.code || !strings.Contains(printed, want.says) {
			t.Errorf("%s: exit %d, want %d and %q in:\n%s", args, code, want.code, want.says, printed)
		}
	}
	kuberepro(t, "run --all --catalog mine --out all")
	if results, err := os.ReadFile("all/results.json"); err != nil || strings.Contains(string(results), "my-patch") {
		t.Errorf("--all has the scenario without a checkout (%v)", err)
	}
}

func TestClassifyNeverMakesGitBlameARevisionForAnError(t *testing.T) {
	isolateWithCheckout(t)
	for _, args := range []string{
		"classify", "classify become-usr --base kubespray=tree", "classify become-user", "classify become-user --bogus",
		"classify become-user --base kubespray=tree", // Docker does not answer
	} {
		if printed, code := kuberepro(t, args); code != gitStops {
			t.Errorf("%s: exit %d:\n%s", args, code, printed)
		}
	}
}
