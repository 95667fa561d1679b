package scripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// Each run of this stand-in ends with the next verdict and exit code in the file "verdicts".
const scriptedKuberepro = `#!/bin/bash
[[ $1 == run ]] || exit 0
read -r verdict code <verdicts
sed -i 1d verdicts
mkdir -p "$5"
echo "{\"verdict\": \"$verdict\"}" >"$5/results.json"
exit "$code"
`

func TestOnlyAnErrorIsRunOnceMore(t *testing.T) {
	script, err := filepath.Abs("prove-changed")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		seconds, verdicts string
		passes            bool
	}{
		{"900", "proven 0\n", true},
		{"900", "error 3\nproven 0\n", true},
		{"900", "error 3\nerror 3\n", false},
		{"900", "error 3\nfix-failed 1\n", false},
		{"900", "fix-failed 1\n", false},
		{"900", "skipped 3\n", false},
		{"900", "not-applicable 2\n", true},
		{"10", "", true},
	} {
		const unused = "proven 0\n"
		dir := t.TempDir()
		for name, content := range map[string]string{"kuberepro": scriptedKuberepro, "Makefile": "e2e-diagnose:\n", "verdicts": c.verdicts + unused} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		_, err := command.Command{Dir: dir, Args: []string{script, c.seconds, "0", "read-only-usr"}, Env: []string{"KUBEREPRO=./kuberepro"}}.Output(t.Context())
		if left, _ := os.ReadFile(filepath.Join(dir, "verdicts")); (err == nil) != c.passes || string(left) != unused {
			t.Errorf("with %q: the error is %v, and the verdicts left are %q", strings.Fields(c.verdicts), err, left)
		}
	}
}
