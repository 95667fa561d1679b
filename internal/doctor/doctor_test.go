package doctor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func TestACacheThatCannotBeWrittenIsAProblem(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir) // no Docker is asked
	if err := os.WriteFile(filepath.Join(dir, "file"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for home, want := range map[string]Level{".": OK, "not/yet/made": OK, "file": Problem, "file/below": Problem} {
		t.Setenv("KUBEREPRO_HOME", filepath.Join(dir, home))
		checks := Examine(t.Context(), nil)
		if got := checks[slices.IndexFunc(checks, func(c Check) bool { return c.Name == "cache" })]; got.Level != want {
			t.Errorf("%s: got %v, want %s", home, got, want)
		}
	}
	if left, err := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v (%v)", left, err)
	}
}

func TestAGoThatCannotBuildAPinIsNamed(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\nprintf 'go1.26.0\\n%s\\ndirect\\n\\n' \"$GOTOOLCHAIN\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	nerdctl := &image.Module{Name: "nerdctl", Pins: fixtures.FS}
	catalog := []scenario.Scenario{{Bed: bed.Spec{Kind: bed.Hosts, Nodes: 1, Files: []image.File{nerdctl.Program("cmd/nerdctl", "/nerdctl")}}}}
	for setting, want := range map[string]Level{"local": Note, "auto": OK} {
		t.Setenv("GOTOOLCHAIN", setting)
		if got := toolchain(t.Context(), catalog); got.Level != want || strings.Contains(got.Detail, "which nerdctl needs") != (want == Note) {
			t.Errorf("GOTOOLCHAIN=%s: got %v, want %s", setting, got, want)
		}
	}
}
