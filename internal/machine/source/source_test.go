package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestParse(t *testing.T) {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(home, "my tree=1")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Chdir(home)
	for value, want := range map[string]Source{
		dir: {Dir: dir}, "~/my tree=1": {Dir: dir}, "my tree=1/": {Dir: dir},
		"cilium:dev": {Image: "cilium:dev"}, "localhost:5000/a/b:c": {Image: "localhost:5000/a/b:c"},
	} {
		if got, err := Parse([]string{"c=" + value}); err != nil || got["c"] != want {
			t.Errorf("%s: got %v (%v), want %v", value, got, err, want)
		}
	}
	for args, says := range map[string]string{
		"cilium": "COMPONENT=DIR", "c=": "COMPONENT=DIR", "c=src/typo": "no such folder", "c=/dev/null": "a file", "c=.,c=.": "twice",
	} {
		if _, err := Parse(strings.Split(args, ",")); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", args, err, says)
		}
	}
}

func TestCommit(t *testing.T) {
	dir := t.TempDir()
	if commit, _ := Commit(t.Context(), dir); commit != "" {
		t.Errorf("a plain folder is at %s", commit)
	}
	head, err := command.Command{Dir: dir, Env: []string{"GIT_CONFIG_GLOBAL=/dev/null"}, Args: []string{"sh", "-c",
		"git init -q && git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m x && git rev-parse HEAD",
	}}.Output(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if commit, modified := Commit(t.Context(), dir); commit+"\n" != head || modified {
		t.Errorf("a clean tree is at %s, modified %v", commit, modified)
	}
	const leaveResults = `mkdir -p out/a/control; touch out/a/.kuberepro out/a/control/transcript.txt
echo '{"version": 1, "started": "2026-01-01T02:00:00Z", "scenarios": [{"verdict": "error"}]}' | tee results.json >out/results.json`
	if _, err := (command.Command{Dir: dir, Args: []string{"sh", "-ec", leaveResults}}).Output(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, modified := Commit(t.Context(), dir); modified {
		t.Error("our own results count as a change")
	}
	if err := os.WriteFile(filepath.Join(dir, "out", "new"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, modified := Commit(t.Context(), dir); !modified {
		t.Error("a new file does not count as a change")
	}
}
