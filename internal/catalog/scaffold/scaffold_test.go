package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

const schema = `{"$id": "urn:kuberepro:scenario", "new": true}`

func TestAGoSuiteCompiles(t *testing.T) {
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	t.Chdir(dir)
	if _, err := GoSuite("my-report-1", "mine"); err != nil {
		t.Fatal(err)
	}
	const vet = `cp "$0"/examples/suite/go.* . && go mod edit -replace github.com/kuberepro/kuberepro="$0" && go vet ./my-report-1`
	if _, err := command.Output(t.Context(), "sh", "-c", vet, checkout); err != nil {
		t.Error(err)
	}
}

func TestNothingOfTheUsersIsOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, write := range map[string]func() (string, error){
		"a/scenario.go":          func() (string, error) { return GoSuite("a", "p") },
		"mine/a/scenario.yaml":   func() (string, error) { return InCatalog("mine", "a", "", nil) },
		"ours/p/a/scenario.yaml": func() (string, error) { return InCheckout("ours", "a", "p") },
	} {
		if next, err := write(); err != nil || !strings.Contains(next, path) {
			t.Fatalf("got %q (%v)", next, err)
		}
		if err := os.WriteFile(path, []byte("edited"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := write()
		if kept, _ := os.ReadFile(path); err == nil || string(kept) != "edited" {
			t.Errorf("%s became %q (%v)", path, kept, err)
		}
	}
}

func TestOnlyOurSchemaIsReplaced(t *testing.T) {
	const theirs = `{"$ref": "urn:kuberepro:scenario"}`
	for before, want := range map[string]string{`{"$id": "urn:kuberepro:scenario"}`: schema, theirs: theirs} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, schemaFile), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := InCatalog(dir, "a", "", []byte(schema))
		if got, _ := os.ReadFile(filepath.Join(dir, schemaFile)); err != nil || string(got) != want {
			t.Errorf("%s became %s (%v)", before, got, err)
		}
	}
}
