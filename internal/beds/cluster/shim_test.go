package cluster

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

type emptyEngine struct{ workspace.Engine }

func (emptyEngine) Objects(context.Context, string, string) ([]docker.Object, error) { return nil, nil }

func TestTheShimConfinesOurNodesAndNothingElse(t *testing.T) {
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "docker"), []byte("#!/bin/sh\necho \"$@\" $DOCKER_DEFAULT_PLATFORM; cat\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	path := programs + string(os.PathListSeparator) + os.Getenv("PATH")
	t.Setenv("PATH", path)
	t.Setenv("KIND_EXPERIMENTAL_DOCKER_NETWORK", "")
	home := workspace.Home(t.TempDir())
	_, earlierDone, earlierErr := withShim(t.Context(), home, "kuberepro-b-1", nil)
	cancel, done, err := withShim(t.Context(), home, "kuberepro-a-1", map[string]string{"io.kuberepro.run": "a"})
	if err := errors.Join(earlierErr, err); err != nil {
		t.Fatal(err)
	}
	// The run that first needed the shim ends and is swept, which must not take the shim away.
	earlierDone()
	if _, err := home.Sweep(t.Context(), emptyEngine{}); err != nil {
		t.Fatal(err)
	}
	call := func(args string) (string, error) {
		return command.Output(t.Context(), append([]string{"docker"}, strings.Fields(args)...)...)
	}
	const node = "run --hostname kuberepro-a-1-worker2 --privileged --security-opt seccomp=unconfined --volume /var " +
		"--volume /lib/modules:/lib/modules:ro --label io.x-k8s.kind.cluster=kuberepro-a-1 --net none --restart=on-failure:1 " +
		"-e HTTP_PROXY=secret --device /dev/fuse --tmpfs /run image"
	t.Setenv("DOCKER_DEFAULT_PLATFORM", "linux/s390x")
	got, err := call(node)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"--network kuberepro-a-1 --network-alias node3": true, "--cap-drop SYS_TIME": true, "volume-label=io.kuberepro.run=a": true,
		"--tmpfs /run image": true, "--privileged": false, "seccomp=unconfined": false, "/lib/modules": false, "--restart": false,
		"secret": false, "--net none": false, "--device": false, "s390x": false, string(home): false,
		"--label io.kuberepro.run=a": true, "-e all_proxy= ": true, "label=disable": true, "swapoff": true,
	} {
		if strings.Contains(got, text) != want {
			t.Errorf("has %q: want %v in %s", text, want, got)
		}
	}
	const others = "run --privileged --label io.x-k8s.kind.cluster=theirs image"
	if got, err := call(others); got != others+" linux/s390x\n" {
		t.Errorf("another's container became %q (%v)", got, err)
	}
	cancel()
	if got, err := call(node); err == nil {
		t.Errorf("a cancelled cluster still got a node: %s", got)
	}
	if done(); os.Getenv("PATH") != path || os.Getenv("KIND_EXPERIMENTAL_DOCKER_NETWORK") != "" {
		t.Errorf("the PATH stays %s, and kind's network %q", os.Getenv("PATH"), os.Getenv("KIND_EXPERIMENTAL_DOCKER_NETWORK"))
	}
}
