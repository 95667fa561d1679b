package scenarios

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/catalog/lint"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/text/redact"
	"github.com/kuberepro/kuberepro/internal/text/script"
)

func TestEveryScenarioIsComplete(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range Catalog() {
		if err := s.Validate(); err != nil {
			t.Error(err)
		}
		if seen[s.Name] || s.Project == "" || len(s.StandIns) == 0 || !s.NoFault && !strings.HasPrefix(s.Report, "https://") {
			t.Errorf("%s needs a name of its own, a project, its stand-ins and its report's URL", s.Name)
		}
		// A confirm script is proven only on the pinned programs.
		if s.Diagnosis.Confirm.Run == "" && len(s.Needs()) == 0 {
			t.Errorf("%s needs diagnosis.confirm", s.Name)
		}
		seen[s.Name] = true
	}
}

// A version is written twice where a program is stamped with it.
func TestStampsAgreeWithPins(t *testing.T) {
	var specs []bed.Spec
	for _, s := range Catalog() {
		for _, s.Bed.Kubernetes = range kubernetes.Versions() {
			specs = append(specs, s.Bed)
		}
	}
	for _, spec := range specs {
		contents := beds.Contents(spec)
		versions, err := contents.PinnedVersions()
		if err != nil {
			t.Fatal(err)
		}
		for name, module := range contents.Modules {
			for _, stamp := range module.Stamp {
				if _, value, _ := strings.Cut(stamp, "ersion="); value != "" && value != versions[name] {
					t.Errorf("%s is pinned at %s but stamped %s", name, versions[name], stamp)
				}
			}
		}
	}
}

var update = flag.Bool("update", false, "write the catalog's pages and the schema")

func checkGenerated(t *testing.T, path, content string) {
	if *update {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(written), "\r\n", "\n") != content {
		t.Errorf("%s is stale; run `make catalog` (%v)", path, err)
	}
}

func TestLintFindsNothing(t *testing.T) {
	entries, err := load()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		for _, problem := range lint.Check(t.Context(), entry) {
			t.Error(problem)
		}
	}
}

// Results are redacted, and the site's commands must still be those that ran.
func TestNoCommandIsTakenForASecret(t *testing.T) {
	for _, s := range Catalog() {
		for _, change := range describe.Changes(s) {
			if text := change.Note() + "\n" + ui.Script(change.Commands); redact.Secrets(text) != text {
				t.Errorf("%s: %q would be published as:\n%s", s.Name, change.Name, redact.Secrets(text))
			}
		}
	}
}

// An operator may lack a program, or have one that fails, as kubectl does without its server.
func TestNoConfirmScriptSaysYesWithoutItsPrograms(t *testing.T) {
	for _, s := range Catalog() {
		confirm := describe.ConfirmOf(s)
		if confirm == nil || len(script.Programs(s.Diagnosis.Confirm.Run)) == 0 {
			continue
		}
		var failing string
		for _, program := range script.Programs(s.Diagnosis.Confirm.Run) {
			failing += program + "() { echo failed >&2; return 2; }\n"
		}
		answer := func(prelude string) string {
			out, _ := exec.CommandContext(t.Context(), "bash", "-c", "PATH=/nowhere\n"+prelude+confirm.Run).CombinedOutput()
			return string(out)
		}
		if got := answer(""); !strings.HasSuffix(got, script.Unknown+"\n") {
			t.Errorf("%s, without its programs, prints:\n%s", s.Name, got)
		}
		if got := answer(failing); strings.Contains(got, script.Yes) {
			t.Errorf("%s, with programs that fail, prints:\n%s", s.Name, got)
		}
	}
}

func TestEveryFixSaysWhomItIsFor(t *testing.T) {
	for _, s := range Catalog() {
		for _, fix := range s.Fixes {
			if fix.For == "" {
				t.Errorf("%s: %q needs for", s.Name, fix.Name)
			}
		}
	}
}

func TestNoFixtureHoldsASignature(t *testing.T) {
	var signatures []scenario.Signature
	for _, s := range Catalog() {
		signatures = append(signatures, s.Symptom.Signature)
		for _, advice := range s.NonFixes {
			signatures = append(signatures, advice.Symptom.Signature)
		}
	}
	err := fs.WalkDir(fixtures.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		for _, signature := range signatures {
			if lines := signature.Match(strings.Split(fixtures.Text(name), "\n")); lines != nil {
				t.Errorf("%s could print a signature that only the real program may: %q", name, lines)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
