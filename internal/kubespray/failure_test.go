package kubespray

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// ran returns what a bed gives for a run of ansible-core 2.19, whose output and exit code are in testdata.
func ran(t *testing.T, name string) (string, error) {
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	output, exit, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), "\nexit ")
	if code, _ := strconv.Atoi(strings.TrimSpace(exit)); code != 0 {
		return "", &bed.ExitError{Code: code, Output: output}
	}
	return output, nil
}

func TestOnlyTheCheckoutsOwnFailureCanBeTheBug(t *testing.T) {
	for _, c := range []struct{ run, named, reason, mistake string }{
		{run: "task", reason: `node1 failed at [a : Stop if the owner is wrong]: the owner is "wrong"`},
		{run: "loop", reason: "node1 failed at [a : Each]: no one"},
		{run: "loop", named: "no two", reason: "node1 failed at [a : Each]: no two"},
		{run: "bad-role", reason: "conflicting action statements"},
		{run: "missing-in-task", named: "mine.yml", reason: "node1 failed at [a : Read]: Could not find"},
		{run: "missing-in-task", mistake: "a file is missing"},
		{run: "missing-lookup", mistake: "a file is missing"},
		{run: "missing-vars", named: "mine.yml", mistake: "missing: Could not find or access '/work/kubespray/tests/files/mine.yml'"},
		{run: "missing-playbook", mistake: "a file is missing"},
		{run: "missing-inventory", mistake: "tests/mine.ini"},
		{run: "unknown-option", mistake: "unrecognized arguments: --tgas"},
		{run: "limit", mistake: "no hosts to target"},
		{run: "no-hosts", mistake: "no task on any host"},
		{run: "unreachable", named: "refused", mistake: "could not reach node1"},
	} {
		play := Play{AnyFailureCounts: true}
		if c.named != "" {
			play.NamedFailures = []string{c.named}
		}
		err := play.judge(ran(t, c.run))
		failed, counts := errors.AsType[*bed.ExitError](err)
		if err == nil || counts != (c.reason != "") || counts && !strings.HasPrefix(failed.Reason, c.reason) || !strings.Contains(err.Error(), c.mistake) {
			t.Errorf("%+v: got %#v", c, err)
		}
	}
}

func TestASignatureMayNameAnyFailure(t *testing.T) {
	if _, counts := errors.AsType[*bed.ExitError](Play{}.judge(ran(t, "unreachable"))); !counts {
		t.Error("an unreachable host is no observation")
	}
}

func TestAScriptThatCannotRunIsNoAnswer(t *testing.T) {
	for output, want := range map[string]bool{
		"./check.sh: line 2: yq: command not found":                                                     true,
		"./check.sh: line 3: syntax error near unexpected token `)'":                                    true,
		"grep: kubespray/tests/files/mine.yml: No such file or directory":                               true,
		"python3: can't open file '/work/kubespray/tests/mine.py': [Errno 2] No such file or directory": true,
		"ssh: Could not resolve hostname node9: Name or service not known":                              true,
		"jq: 1 compile error": true,
		"grep: /etc/kubernetes/kubelet.env: No such file or directory": false,
		"cat: /etc/kubespray/written: No such file or directory":       false,
		"false": false,
	} {
		for _, err := range []error{ScriptMistake(output, nil), ScriptMistake("", &bed.ExitError{Code: 1, Output: output})} {
			if (err != nil) != want {
				t.Errorf("%s: got %v", output, err)
			}
		}
	}
}
