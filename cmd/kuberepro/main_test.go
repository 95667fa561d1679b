package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/scenarios"
)

// isolate puts the test in an empty folder, with a docker command whose daemon does not exist.
func isolate(t *testing.T) {
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "docker"), []byte("#!/bin/sh\nexit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("PATH", programs)
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(programs, "none"))
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
}

func kuberepro(t *testing.T, args string) (printed string, code int) {
	var out strings.Builder
	code = execute(t.Context(), strings.Fields(args), &out, &out)
	return out.String(), code
}

func TestBadUsageExits2AndWritesNothing(t *testing.T) {
	isolate(t)
	for args, says := range map[string]string{
		"run read-only-user":                            "did you mean read-only-usr?",
		"show rook":                                     "did you mean rook-finalizer-without-operator?",
		"show rok":                                      "did you mean rook-finalizer-without-operator?",
		"clean ../..":                                   "no scenario is named",
		"run":                                           "choose scenarios",
		"run become-user --all":                         "choose scenarios",
		"run --label nothing":                           "the labels are api, cilium, cluster,",
		"list --label (":                                "not an expression",
		"run become-user --bogus":                       "unknown flag",
		"frobnicate":                                    "unknown command",
		"show":                                          "accepts 1 arg",
		"run become-user --set user=root":               "its variables are: ansible_flags",
		"run become-user --set ansible_flags":           "not KEY=VALUE",
		"run become-user --set ansible_flags=[":         "not YAML",
		"run become-user --fix absent.sh":               "no such file",
		"run become-user --fix x --fix-timeout 1h":      "at most 10m",
		"run become-user --expect proven":               "only mended",
		"run become-user --expect mended --fix x":       "no failure to fix",
		"run become-user --candidate a=. --fix x":       "a fix of its own",
		"run become-user --base kubspray=.":             "it takes a folder for: ansible, kubespray",
		"run become-user --base kubespray=.":            "top folder of a Kubespray checkout",
		"run become-user --base kubespray=a:b":          "cannot run on your image of kubespray",
		"run become-user-hostname --base kubespray=.":   "cannot run on your folder of kubespray",
		"run cilium-kube-owner --candidate cilium=.":    "not the top of a checkout of github.com/cilium/cilium",
		"run cilium-kube-owner --candidate cilium=typo": "no such folder",
		"check become-user":                             "kuberepro break become-user",
		"shell become-user":                             "has no kept bed",
		"run --all --shard 4/3":                         "not I/N",
		"run become-user --shard 1/2":                   "leave a shard empty",
		"run --all --jobs 0":                            "--jobs takes 1 to",
		"run --all --repeat 2 --keep":                   "do not go together",
		"run --all --warm":                              "takes one scenario",
		"run become-user --warm --full":                 "one fix on one broken bed",
		"run become-user --warm --expect mended":        "no broken bed to keep warm",
		"images push":                                   "set KUBEREPRO_REGISTRY",
		"images pusj":                                   "unknown command",
		"new Bad_Name":                                  "lower-case",
		"new become-user":                               "exists",
	} {
		if printed, code := kuberepro(t, args); code != 2 || !strings.Contains(printed, says) {
			t.Errorf("%s: exit %d, want 2 and %q in: %s", args, code, says, printed)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) > 0 {
		t.Errorf("these were written: %v", entries)
	}
}

func TestWithoutDockerNothingIsKnown(t *testing.T) {
	for name, c := range map[string]struct {
		noCommand bool
		args      string
		code      int
		verdict   result.Verdict
		says      string
	}{
		"no daemon":                 {false, "run --all", 3, result.Error, "cannot reach Docker"},
		"no daemon is never a skip": {false, "run --all --allow-skip", 3, result.Error, "cannot reach Docker"},
		"not installed":             {true, "run --all", 3, result.Skipped, "apt-get install docker.io"},
		"not installed and allowed": {true, "run --all --allow-skip", 0, result.Skipped, "lacks the docker command"},
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			if c.noCommand {
				t.Setenv("PATH", t.TempDir())
			}
			printed, code := kuberepro(t, c.args)
			if code != c.code || !strings.Contains(printed, c.says) || strings.Count(printed, "\n") != 1 {
				t.Errorf("exit %d, want %d and one line with %q: %s", code, c.code, c.says, printed)
			}
			var run result.Run
			data, _ := os.ReadFile("_artifacts/results.json")
			if err := json.Unmarshal(data, &run); err != nil || run.Version != 1 || len(run.Scenarios) != len(scenarios.All()) {
				t.Fatalf("results.json is %s (%v)", data, err)
			}
			for _, r := range run.Scenarios {
				if r.Verdict != c.verdict {
					t.Errorf("%s is %s, want %s", r.Name, r.Verdict, c.verdict)
				}
			}
		})
	}
}

func TestFilesThatCannotBeUsedExit3(t *testing.T) {
	isolate(t)
	if err := os.WriteFile("results.json", []byte(`{"version": 1, "scenarios": [{"name": "a", "verdict": "proven"`), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, says := range map[string]string{
		"run --all --out results.json/below": "give --out a writable folder",
		"report . --out site":                "cut off or damaged",
	} {
		if printed, code := kuberepro(t, args); code != 3 || !strings.Contains(printed, says) || strings.Contains(printed, "proven") {
			t.Errorf("%s: exit %d, want 3 and %q in: %s", args, code, says, printed)
		}
	}
}

func TestListAndShowNeedNoDocker(t *testing.T) {
	isolate(t)
	var rows []listed
	printed, _ := kuberepro(t, "list --json --label rancher")
	if err := json.Unmarshal([]byte(printed), &rows); err != nil || len(rows) != 2 || rows[0].Name != "rancher-agent-no-plan" {
		t.Errorf("list printed %s (%v)", printed, err)
	}
	printed, code := kuberepro(t, "show cilium-kube-owner")
	for _, want := range []string{"issues/12276", "/hostbin/cilium-mount", "[confirmed]", "\nkube_owner: root\n", "cni_bin_owner:", "cilium v1.18.17", "kubespray=DIR", "short playbook"} {
		if code != 0 || !strings.Contains(printed, want) {
			t.Errorf("show exited %d, or lacks %q:\n%s", code, want, printed)
		}
	}
}
