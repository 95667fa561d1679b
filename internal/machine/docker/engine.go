// Package docker is the part of the Docker Engine API that images and beds share.
package docker

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/moby/moby/api/types/system"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// Engine is a Docker daemon that has answered.
type Engine struct {
	*client.Client
	Version string
	Arch    string // as Go names it
}

// Connect reaches the daemon that the docker command would.
func Connect(ctx context.Context) (*Engine, error) {
	if err := prereq.Docker(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timescale.Of(20*time.Second))
	defer cancel()
	if err := checkCommand(ctx); err != nil {
		return nil, err
	}
	host, err := contextHost(ctx)
	if err != nil {
		return nil, err
	}
	api, err := client.New(client.FromEnv, client.WithHost(host))
	if err != nil {
		return nil, fmt.Errorf("reading the Docker settings (check DOCKER_HOST): %w", err)
	}
	server, err := api.ServerVersion(ctx, client.ServerVersionOptions{})
	if err != nil {
		_ = api.Close()
		return nil, fmt.Errorf("cannot reach Docker at %s; start it, or set DOCKER_HOST: %w", api.DaemonHost(), err)
	}
	if err := checkEngine(server); err != nil {
		_ = api.Close()
		return nil, err
	}
	return &Engine{Client: api, Version: server.Version, Arch: server.Arch}, nil
}

const podmanReason = "which does not take the seccomp profile that confines a bed"

// Podman prints the name that it is called by, and Docker its own with a capital.
var podmanVersion = regexp.MustCompile(`^(podman|docker) version`)

// checkCommand refuses Podman under Docker's name, whatever DOCKER_HOST says, since kind starts its nodes with the command.
func checkCommand(ctx context.Context) error {
	version, _ := command.Output(ctx, "docker", "--version") // a broken command fails where it is needed
	if podmanVersion.MatchString(version) {
		return &prereq.MissingError{
			What:   "Docker Engine: its docker command is Podman, " + podmanReason,
			Remedy: "install Docker Engine, and put its command first on the PATH",
		}
	}
	return nil
}

// checkEngine refuses an engine on which no bed can start, before any image is built for it.
func checkEngine(server client.ServerVersionResult) error {
	if slices.ContainsFunc(server.Components, func(c system.ComponentVersion) bool { return strings.HasPrefix(c.Name, "Podman") }) {
		return &prereq.MissingError{
			What:   "Docker Engine: it has Podman, " + podmanReason,
			Remedy: "install Docker Engine, or set DOCKER_HOST to one",
		}
	}
	return nil
}

// contextHost follows the user's Docker context, as kind does.
func contextHost(ctx context.Context) (string, error) {
	if host := os.Getenv(client.EnvOverrideHost); host != "" {
		return host, nil
	}
	host, err := command.Output(ctx, "docker", "context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
	return strings.TrimSpace(host), err
}
