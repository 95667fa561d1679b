package catalog

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// Like SSH, this on reads all the input that it can get.
const console = `on() { printf '%s<%s>' "$1" "$2"; cat >/dev/null; }
vars() { printf '[%s]' "$@"; }
`

// paste gives text to a shell on its input.
func paste(t *testing.T, text string) string {
	shell := exec.CommandContext(t.Context(), "bash")
	shell.Stdin = strings.NewReader(console + text + "\n")
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s, for:\n%s", err, out, text)
	}
	return string(out)
}

func TestPastedCommandsDoWhatTheProofDid(t *testing.T) {
	before, _, _ := strings.Cut(sound, "      - run")
	fix := mustRead(t, catalogWith(t, before+`      - {node: node2, run: echo 'a' "$b"}
      - {node: all, run: c}
      - {run: "cd /; printf d; exit"}
      - {set: {speed: [1, it's]}}
      - {unset: [speed]}
      - {reboot: node1}
    settle: [{run: printf hidden}]
`)).Fixes[0]
	script := ui.Script(fix.Commands)
	const want = `node2<echo 'a' "$b">node1<c>node2<c>d[set][speed][[1, it's]][unset][speed]node1<reboot>`
	if got := paste(t, script); got != want {
		t.Errorf("got %s, want %s, from:\n%s", got, want, script)
	}
	for _, where := range []string{"# On node2, as root\n", "# On node1, node2, as root\n", "# Set speed: [1, it's] in settings.yaml\n"} {
		if !strings.Contains(script, where) {
			t.Errorf("%q is not in:\n%s", where, script)
		}
	}
}

func TestAnyScriptReachesItsNodeUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 1))
	pieces := []string{"'", `"`, "$x", "`", `\`, "!", "\n", " ", "\t", "EOF", "\nEOF\n", "(", ")", "#", "<<", "é", "a"}
	for range 100 {
		script := "a"
		for range random.IntN(8) {
			script += pieces[random.IntN(len(pieces))]
		}
		script = strings.TrimSpace(script)
		if run := nodeCommand([]string{"node1"}, script).Run; paste(t, run) != "node1<"+script+">" {
			t.Errorf("%q arrives as %q", script, paste(t, run))
		}
	}
}
