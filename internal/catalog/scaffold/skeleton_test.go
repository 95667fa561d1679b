package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func copyOfCheckout(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if _, err := (command.Command{Dir: "../../..", Args: []string{"cp", "-R", "go.mod", "go.sum", "cmd", "fixtures", "harness", "internal", "scenarios", dir}}).Output(t.Context()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSkeletonsCompileAndJoinTheCatalog(t *testing.T) {
	checkout := copyOfCheckout(t)
	for name, project := range map[string]string{"disk-full-on-arm": "etcd", "another-1": "etcd", "smoke-test": "rook"} {
		if _, err := Write(filepath.Join(checkout, "scenarios"), name, project, nil); err != nil {
			t.Fatal(err)
		}
	}
	outside := t.TempDir()
	if _, err := Write(outside, "my-report", "mine", nil); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(checkout, "outside"), os.DirFS(outside)); err != nil {
		t.Fatal(err)
	}
	listed, err := command.Command{Dir: checkout, Args: []string{"sh", "-c", "go vet ./outside/... && go run ./cmd/kuberepro list"}}.Output(t.Context())
	for _, name := range []string{"disk-full-on-arm", "another-1", "smoke-test"} {
		if !strings.Contains(listed, name) {
			t.Errorf("%s is not in %q (%v)", name, listed, err)
		}
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	checkout := copyOfCheckout(t)
	catalog := filepath.Join(checkout, "scenarios", "catalog.go")
	before, _ := os.ReadFile(catalog)
	if _, err := Write(checkout, "bed", "rook", nil); err == nil {
		t.Error("scenarios/rook/bed.go was replaced")
	}
	if after, _ := os.ReadFile(catalog); string(after) != string(before) {
		t.Errorf("the catalog became\n%s", after)
	}
	outside := t.TempDir()
	if _, err := Write(outside, "x", "p", nil); err != nil {
		t.Fatal(err)
	}
	if _, err := Write(outside, "x", "p", nil); err == nil {
		t.Error("a folder was written twice")
	}
}
