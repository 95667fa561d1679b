package script

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// paste gives text to a shell on its input, as a terminal does, and then shows that the shell is as it was.
func paste(t *testing.T, text string) string {
	shell := exec.CommandContext(t.Context(), "bash")
	shell.Dir, shell.Stdin = "/", strings.NewReader(text+"\nfalse\necho \"still in $PWD\"\n")
	out, _ := shell.CombinedOutput()
	printed, alive := strings.CutSuffix(string(out), "still in /\n")
	if !alive {
		t.Errorf("the shell ended or moved, after:\n%s\nwith: %s", text, out)
	}
	return printed
}

func TestAPastedScriptStopsAtItsFirstFailureAndSparesTheShell(t *testing.T) {
	for text, want := range map[string]string{
		"echo a\nfalse\necho b":                  "a\n",
		"false | cat\necho b":                    "",
		"cd /tmp":                                "",
		"exit 3":                                 "",
		"set -e":                                 "",
		"cat <<EOF\n a\nEOF\necho b # a comment": " a\nb\n",
		"NAME=x # a name\necho \"$NAME\"; exit":  "x\n",
		"expr 1 + 1":                             "2\n",
	} {
		if got := paste(t, Pasteable(text)); got != want {
			t.Errorf("%q prints %q, want %q", text, got, want)
		}
	}
}

func TestSettingsStandBeforeTheRest(t *testing.T) {
	const settings = "NAME=a # a name\nPORT=1   # a port\n"
	if got := Pasteable(settings + "kubectl get \"$NAME\""); got != settings+"kubectl get \"$NAME\"" {
		t.Errorf("one command needs no subshell, but got:\n%s", got)
	}
	if got, _ := Settings(settings + "ETCDCTL_API=3 etcdctl version\nLATE=1 # late"); got != settings {
		t.Errorf("got the settings %q", got)
	}
}

func TestProgramsAreFoundWhereverTheyAreCalled(t *testing.T) {
	got := Programs("f() { sed p; }\nif [ -n \"$(on node1 x)\" ]; then f | jq . || echo; fi; \"$tool\" a; A=1 ./run")
	if want := []string{"./run", "jq", "on", "sed"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAQuestionHasThreeAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"echo \"it's stuck\"":                     Yes,
		"echo \"it's stuck\" >&2; exit 7":         Yes,
		"echo fine":                               No,
		"echo fine | grep stuck":                  No,
		"exit 0":                                  No,
		"ls /no/such/folder; echo \"it's stuck\"": Unknown,
		"[ -n \"$(no-such-program)\" ] || echo \"it's stuck\"":    Unknown,
		"case a in a) echo \"it's stuck\" ;; esac # with comment": Yes,
	} {
		if got := paste(t, Question(text, "it's stuck")); !strings.HasSuffix(got, want+"\n") {
			t.Errorf("%q answers %q, want %q", text, got, want)
		}
	}
}
