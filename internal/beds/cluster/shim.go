package cluster

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/machine/environ"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

//go:embed docker-shim
var shimScript []byte

// shim stands first on the PATH, which is one for the whole process, while any cluster is being created.
// Its folder is that of a run of its own, since any of the process's other runs may end before the rest.
var shim struct {
	sync.Mutex
	users int
	run   *workspace.Run
	// restore puts the environment back.
	restore func()
}

// withShim makes kind create the named cluster on the network of that name, confined and labelled.
// After cancel, it creates no more of that cluster's nodes.
func withShim(ctx context.Context, home workspace.Home, cluster string, labels map[string]string) (cancel, done func(), err error) {
	shim.Lock()
	defer shim.Unlock()
	if shim.users == 0 {
		if err := installShim(ctx, home); err != nil {
			return nil, nil, fmt.Errorf("installing the docker shim for kind: %w", err)
		}
	}
	labelFile := filepath.Join(shim.run.Dir, cluster+".labels")
	var lines strings.Builder
	for label, value := range labels {
		fmt.Fprintf(&lines, "%s=%s\n", label, value)
	}
	shim.users++
	done = func() {
		shim.Lock()
		defer shim.Unlock()
		if shim.users--; shim.users == 0 {
			shim.restore()
			_ = shim.run.End()
		}
	}
	return func() { _ = os.Remove(labelFile) }, done, os.WriteFile(labelFile, []byte(lines.String()), 0o644)
}

func installShim(ctx context.Context, home workspace.Home) (err error) {
	if shim.run, err = home.Begin(ctx); err != nil {
		return err
	}
	if err := writeShim(shim.run.Dir); err != nil {
		return errors.Join(err, shim.run.End())
	}
	restorePath := environ.Lend("PATH", shim.run.Dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	// Naming a network that always exists keeps kind from creating its own. The shim picks the real one.
	restoreNetwork := environ.Lend("KIND_EXPERIMENTAL_DOCKER_NETWORK", "none")
	shim.restore = func() {
		restorePath()
		restoreNetwork()
	}
	return nil
}

func writeShim(dir string) error {
	program, err := exec.LookPath("docker")
	if err != nil {
		return err
	}
	// A script and not a link, since some installations of docker go by the name that they are called by.
	forward := fmt.Sprintf("#!/bin/sh\nexec %s \"$@\"\n", shellescape.Quote(program))
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "real-docker"), []byte(forward), 0o755),
		os.WriteFile(filepath.Join(dir, "docker"), shimScript, 0o755),
		os.WriteFile(filepath.Join(dir, "seccomp.json"), []byte(machines.SeccompProfile), 0o644),
	)
}
