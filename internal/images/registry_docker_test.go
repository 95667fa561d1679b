//go:build docker

package images

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// startRegistry runs Debian's docker-registry on loopback.
func startRegistry(t *testing.T) (address string, stop func()) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, dir := listener.Addr().String(), t.TempDir()
	_ = listener.Close()
	config := fmt.Sprintf("version: 0.1\nstorage: {filesystem: {rootdirectory: %q}}\nhttp: {addr: %q}\n", dir, address)
	if err := os.WriteFile(filepath.Join(dir, "config.yml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "docker-registry", "serve", filepath.Join(dir, "config.yml"))
	if err := server.Start(); err != nil {
		t.Fatalf("starting a registry (apt-get install docker-registry): %v", err)
	}
	stop = sync.OnceFunc(func() { _, _ = server.Process.Kill(), server.Wait() })
	t.Cleanup(stop)
	for range 300 {
		if connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", address); err == nil {
			_ = connection.Close()
			return address, stop
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("the registry does not listen")
	return "", nil
}

func TestAnImageIsBuiltOnceAndSharedThroughARegistry(t *testing.T) {
	ctx := t.Context()
	engine, err := docker.Connect(ctx)
	if err != nil {
		t.Fatal(err)
	}
	home, img := workspace.Home(t.TempDir()), &image.Image{Name: "registry-test", From: image.Debian, Script: "echo " + rand.Text() + " >/mark"}
	var notes command.Capture
	newBuilder := func() *Builder {
		run, err := home.Begin(ctx)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = run.End() })
		return New(engine, run, nil, func(note string) { _, _ = fmt.Fprintln(&notes, note) })
	}
	tag := tagOf(t, newBuilder(), img)
	remove := func() { _, _ = command.Output(context.WithoutCancel(ctx), "docker", "rmi", tag) }
	t.Cleanup(remove)
	twoRunsEnsure := func(when string, wantBuilds int) {
		var runs sync.WaitGroup
		for _, b := range []*Builder{newBuilder(), newBuilder()} {
			runs.Go(func() {
				if _, err := b.Ensure(ctx, img); err != nil {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		built, _ := newBuilder().Built(ctx, tag)
		if builds := strings.Count(notes.String(), "\nbuilding image registry-test"); builds != wantBuilds || !built {
			t.Fatalf("%s: %d builds so far, want %d:\n%s", when, builds, wantBuilds, notes.String())
		}
	}

	address, stopRegistry := startRegistry(t)
	t.Setenv(registryVariable, address+"/team")
	twoRunsEnsure("on a miss", 1)
	if err := newBuilder().Push(ctx, address+"/team", tag); err != nil {
		t.Fatal(err)
	}
	remove()
	twoRunsEnsure("on a hit", 1)
	remove()
	stopRegistry()
	twoRunsEnsure("without the registry", 2)
}
