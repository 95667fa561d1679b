package prereq

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestWhichGoBuildsAModule(t *testing.T) {
	for _, c := range []struct {
		version, toolchain, sumDB, alsoOnPath string
		builds                                bool
	}{
		{version: "go1.26.8", toolchain: "local", builds: true},
		{version: "go1.26.10 X:nodwarf5", toolchain: "local", builds: true},
		{version: "devel go1.27-0123abc", toolchain: "local", builds: true},
		{version: "go1.26.0", toolchain: "local"},
		{version: "go1.26.0", toolchain: "local", alsoOnPath: "go1.26.8"},
		{version: "go1.26.0", toolchain: "go1.26.0"},
		{version: "go1.24.4", toolchain: "auto", builds: true},
		{version: "go1.26.0", toolchain: "go1.26.0+auto", builds: true},
		{version: "go1.26.0", toolchain: "auto", sumDB: "off"},
		{version: "go1.26.0", toolchain: "path"},
		{version: "go1.26.0", toolchain: "path", alsoOnPath: "go1.26.8", builds: true},
		{version: "go1.19.8"},
	} {
		bin := t.TempDir()
		t.Setenv("PATH", bin)
		t.Setenv("ANSWER", strings.Join([]string{c.version, c.toolchain, "direct", c.sumDB}, "\n"))
		for _, name := range strings.Fields("go " + c.alsoOnPath) {
			if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\necho \"$ANSWER\"\n"), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		toolchain, err := Go(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		err = toolchain.Builds("tool", "1.26.8")
		if _, lacks := errors.AsType[*MissingError](err); lacks == c.builds || lacks && !strings.Contains(err.Error(), "Go 1.26.8 or later, which tool needs") {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func TestGosOwnRefusalIsSomethingThatTheMachineLacks(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module tool\ngo 1.999.0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := command.Command{Dir: dir, Args: []string{"go", "list", "-m"}, Env: []string{"GOTOOLCHAIN=local"}}.Output(t.Context())
	if missing, ok := errors.AsType[*MissingError](Toolchain{}.Explain(err)); !ok || !strings.Contains(missing.What, "Go 1.999.0") {
		t.Errorf("%v gives %v", err, missing)
	}
	err = errors.New(`"Error": "example.com/m@v1.0.0 requires go \u003e= 1.27.0 (running go 1.26.8; GOTOOLCHAIN=local)",`)
	if got := (Toolchain{}).Explain(err); !strings.Contains(got.Error(), "Go 1.27.0 or later, which example.com/m@v1.0.0 needs") {
		t.Errorf("a refused download gives %v", got)
	}
}
