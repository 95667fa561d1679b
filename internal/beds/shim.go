package beds

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"
)

//go:embed docker-shim
var shimScript []byte

// shim is the folder that stands first on the PATH, which is one for the whole process, while any cluster
// is being created.
var shim struct {
	sync.Mutex
	users     int
	dir, path string
}

// withShim makes kind create the named cluster on the network of that name, confined and labelled.
// After cancel, it creates no more of that cluster's nodes.
func withShim(scratch, cluster string, labels map[string]string) (cancel, done func(), err error) {
	shim.Lock()
	defer shim.Unlock()
	if shim.users == 0 {
		if err := installShim(filepath.Join(scratch, "shim")); err != nil {
			return nil, nil, fmt.Errorf("installing the docker shim for kind: %w", err)
		}
	}
	labelFile := filepath.Join(shim.dir, cluster+".labels")
	var lines strings.Builder
	for label, value := range labels {
		fmt.Fprintf(&lines, "%s=%s\n", label, value)
	}
	shim.users++
	done = func() {
		shim.Lock()
		defer shim.Unlock()
		if shim.users--; shim.users == 0 {
			_ = os.Setenv("PATH", shim.path)
		}
	}
	return func() { _ = os.Remove(labelFile) }, done, os.WriteFile(labelFile, []byte(lines.String()), 0o644)
}

func installShim(dir string) error {
	if _, err := os.Stat(dir); err != nil {
		if err := writeShim(dir); err != nil {
			return err
		}
	}
	shim.dir, shim.path = dir, os.Getenv("PATH")
	return errors.Join(
		os.Setenv("PATH", dir+string(os.PathListSeparator)+shim.path),
		// Naming a network that always exists keeps kind from creating its own. The shim picks the real one.
		os.Setenv("KIND_EXPERIMENTAL_DOCKER_NETWORK", "none"),
	)
}

func writeShim(dir string) error {
	program, err := exec.LookPath("docker")
	if err != nil {
		return err
	}
	// A script and not a link, since some installations of docker go by the name that they are called by.
	forward := fmt.Sprintf("#!/bin/sh\nexec %s \"$@\"\n", shellescape.Quote(program))
	return errors.Join(
		os.Mkdir(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "real-docker"), []byte(forward), 0o755),
		os.WriteFile(filepath.Join(dir, "docker"), shimScript, 0o755),
		os.WriteFile(filepath.Join(dir, "seccomp.json"), []byte(seccompProfile), 0o644),
	)
}
