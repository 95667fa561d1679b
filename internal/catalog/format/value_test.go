package format

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/fixtures"
)

// meanings are plain values, and what Ansible gets for each, as JSON.
var meanings = map[string]string{
	"": "null", "yes": "true", "'yes'": `"yes"`, "off": "false", "0644": "420", `"0644"`: `"0644"`, "1:30": "90", "0x1_f": "31", "1.10": "1.1",
	"--become --become-user=root": `"--become --become-user=root"`, "'!vault abc'": `"!vault abc"`, "'{{ x }}'": `"{{ x }}"`,
	"[1, {a: no}]": `[1, {"a": false}]`, "{url: http://a:1/b}": `{"url": "http://a:1/b"}`, "!!str 12": `"12"`, "|\n a\n b\n": `"a\nb\n"`,
	"a: &x {b: 1}\nc: {<<: *x}": `{"a": {"b": 1}, "c": {"b": 1}}`,
	// These only look like another type.
	"=": `"="`, "2024-02-31": `"2024-02-31"`, "[0x_]": `["0x_"]`, "a\tb": `"a\tb"`,
}

func TestOnlyOnePlainDocumentIsAValue(t *testing.T) {
	for value := range meanings {
		if err := CheckValue(value); err != nil {
			t.Errorf("%q: %v", value, err)
		}
	}
	for value, says := range map[string]string{
		"[": "did not find", "!vault abc": "tag", "a: [{b: !unsafe c}]": "tag", "! a": "tag", "!!python/tuple [a]": "tag", "a\n---\nb": "second",
		"*x": "unknown anchor", "&a [*a]": "more than", "{{ x }}": "template", "a\x00": "plain text", "\xff": "UTF-8",
	} {
		if err := CheckValue(value); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %v, want %q", value, err, says)
		}
	}
}

// inOneProcess runs a script once for each list of arguments, and gives what each printed or exited with.
const inOneProcess = `
import contextlib, io, json, sys
script, answers = sys.argv[1], []
for sys.argv[1:] in json.loads(sys.argv[2]):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            exec(script, {})
        except SystemExit as stop:
            print(stop.code or "")
    answers.append(out.getvalue().strip())
print(json.dumps(answers))`

// vars runs the console's command on a new file, once for each call.
func vars(t *testing.T, calls ...[]string) (answers []string) {
	if err := exec.CommandContext(t.Context(), "python3", "-c", "from yaml import CSafeLoader").Run(); err != nil {
		t.Skip("this needs python3-yaml")
	}
	file := filepath.Join(t.TempDir(), "vars.yaml")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	script := strings.ReplaceAll(fixtures.Text("images/console/vars"), "/work/vars.yaml", file)
	encoded, _ := json.Marshal(calls)
	out, err := exec.CommandContext(t.Context(), "python3", "-c", inOneProcess, script, string(encoded)).CombinedOutput()
	if err != nil || json.Unmarshal(out, &answers) != nil {
		t.Fatalf("%s (%v)", out, err)
	}
	return answers
}

func TestAValueReachesAnsibleWithItsMeaning(t *testing.T) {
	var calls [][]string
	var wants []string
	for value, meaning := range meanings {
		var document yaml.Node
		if err := yaml.Unmarshal([]byte("---\n"+value), &document); err != nil {
			t.Fatal(err)
		}
		ofStep, err := Text(*document.Content[0])
		if err != nil || CheckValue(ofStep) != nil {
			t.Fatalf("a step would give %q as %q (%v)", value, ofStep, err)
		}
		name := strconv.Itoa(len(calls))
		calls = append(calls, []string{"set", name + ".flag", value}, []string{"set", name + ".step", ofStep}, []string{"get", name})
		wants = append(wants, "", "", `{"flag": `+meaning+`, "step": `+meaning+"}")
	}
	for i, got := range vars(t, calls...) {
		if got != wants[i] {
			t.Errorf("%q gives %s, want %s", calls[i], got, wants[i])
		}
	}
}

func TestVarsExplainsAMistakeAndLosesNothing(t *testing.T) {
	got := vars(t, []string{"set", "a", "1"},
		[]string{"set", "a", "{{ x }}"}, []string{"set", "a", "!vault x"}, []string{"set", "a.b", "2"}, []string{"get", "a"})
	if !strings.Contains(got[1], "in quotes") || !strings.Contains(got[2], "in quotes") || !strings.Contains(got[3], "not a mapping") || got[4] != "1" {
		t.Errorf("got %q", got)
	}
}
