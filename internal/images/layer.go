package images

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/mount"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

const searchPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

const installScript = `printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
apt-get update -qq -o Acquire::Retries=3 --error-on=any
apt-get install -y -qq --no-install-recommends -o Acquire::Retries=3 -o Dpkg::Options::=--force-unsafe-io %s
apt-get clean && rm -rf /var/lib/apt/lists/* /usr/sbin/policy-rc.d`

// buildLayer works in a container and commits it. Unlike a Dockerfile, that can mount file systems, which
// unpacking pod images needs, and leaves no intermediate images behind.
func (b *Builder) buildLayer(ctx context.Context, img *image.Image, tag string) (err error) {
	parent, err := b.Tag(ctx, img.From)
	if err != nil {
		return err
	}
	name, labels := b.run.NewBed()
	defer func() { err = errors.Join(err, b.engine.RemoveBed(ctx, name)) }()
	if err := b.startWorkshop(ctx, name, parent, labels, img); err != nil {
		return err
	}
	if len(img.Packages) > 0 {
		install := docker.Shell(name, fmt.Sprintf(installScript, shellescape.QuoteCommand(img.Packages)))
		install.Env = append(proxySettings(), "DEBIAN_FRONTEND=noninteractive")
		if _, err := b.engine.Output(ctx, install); err != nil {
			return err
		}
	}
	if err := b.Copy(ctx, name, img.Files); err != nil {
		return err
	}
	script := docker.Shell(name, img.Script)
	script.Env = proxySettings()
	if _, err := b.engine.Output(ctx, script); err != nil {
		return err
	}
	if err := b.preload(ctx, name, img); err != nil {
		return err
	}
	return b.commit(ctx, name, img, tag)
}

func (b *Builder) startWorkshop(ctx context.Context, name, parent string, labels map[string]string, img *image.Image) error {
	host := &container.HostConfig{NetworkMode: "none"}
	if len(img.Packages) > 0 {
		host.NetworkMode = "host" // reaches the mirror wherever the user's machine does
	}
	if len(img.Pods) > 0 {
		host.CapAdd, host.SecurityOpt = []string{"SYS_ADMIN"}, []string{"apparmor=unconfined", "label=disable"}
		// An overlay cannot be written inside another, which a container's root is.
		host.Mounts = []mount.Mount{{Type: mount.TypeVolume, Target: "/build", VolumeOptions: &mount.VolumeOptions{Labels: labels}}}
	}
	_, err := b.engine.ContainerCreate(ctx, client.ContainerCreateOptions{
		Name: name, HostConfig: host,
		Config: &container.Config{Image: parent, Labels: labels, Entrypoint: idle},
	})
	if err == nil {
		_, err = b.engine.ContainerStart(ctx, name, client.ContainerStartOptions{})
	}
	return err
}

var idle = []string{"sleep", "infinity"}

func (b *Builder) commit(ctx context.Context, name string, img *image.Image, tag string) error {
	versions, err := b.packageVersions(ctx, name, img)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(versions)
	if err != nil {
		return err
	}
	_, err = b.engine.ContainerCommit(ctx, name, client.ContainerCommitOptions{Reference: tag, Config: &container.Config{
		Entrypoint: entrypoint(img),
		Env:        []string{searchPath, "container=docker", "LANG=C.UTF-8"},
		// Containers inherit labels, and one that a user starts from this image is not ours to remove.
		Labels: map[string]string{packagesLabel: string(encoded), docker.BedLabel: "", docker.OwnerLabel: "", docker.HomeLabel: ""},
	}})
	return err
}

func entrypoint(img *image.Image) []string {
	for ; img != nil; img = img.From {
		if img.Entrypoint != nil {
			return img.Entrypoint
		}
	}
	return idle
}

// proxySettings go to each process and not to the container, so that no image holds them.
func proxySettings() []string {
	var settings []string
	for _, name := range []string{"http_proxy", "https_proxy", "no_proxy"} {
		for _, spelling := range []string{strings.ToUpper(name), name} {
			if value := os.Getenv(spelling); value != "" {
				settings = append(settings, name+"="+value)
			}
		}
	}
	return settings
}
