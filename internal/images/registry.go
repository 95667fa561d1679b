package images

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"

	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

const registryVariable = "KUBEREPRO_REGISTRY"

// Registry returns the repository prefix under which images are shared, or nothing if there is none.
func Registry() (string, error) {
	prefix := strings.TrimSuffix(os.Getenv(registryVariable), "/")
	if prefix == "" {
		return "", nil
	}
	// Strictly, since Docker would take a name without a host for someone's account on Docker Hub.
	if _, err := name.NewRepository(prefix+"/image", name.StrictValidation); err != nil {
		return "", fmt.Errorf("%s is %q; give a host and a lower-case path, such as registry.example.com/team/kuberepro", registryVariable, prefix)
	}
	return prefix, nil
}

func remoteName(registry, tag string) string {
	return registry + "/" + strings.TrimPrefix(tag, Repository)
}

// pull fetches an image from the registry if it can.
func (b *Builder) pull(ctx context.Context, tag string) bool {
	registry, _ := Registry() // a run refuses a bad one before it gets here
	if registry == "" {
		return false
	}
	remote := remoteName(registry, tag)
	defer b.track("pulling " + remote)()
	err := docker.Command(ctx, "pull", "--quiet", remote)
	if err == nil {
		defer dropName(ctx, remote)
		err = docker.Command(ctx, "tag", remote, tag)
	}
	if err != nil && ctx.Err() == nil {
		lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
		b.note("it will be built instead: " + lines[len(lines)-1])
	}
	return err == nil
}

// Push sends a built image to the registry.
func (b *Builder) Push(ctx context.Context, registry, tag string) error {
	remote := remoteName(registry, tag)
	defer b.track("pushing " + remote)()
	if err := docker.Command(ctx, "tag", tag, remote); err != nil {
		return err
	}
	defer dropName(ctx, remote)
	return docker.Command(ctx, "push", "--quiet", remote)
}

// dropName leaves an image only its local name, so that pruning that name frees it.
func dropName(ctx context.Context, remote string) {
	_ = docker.Command(context.WithoutCancel(ctx), "rmi", "--no-prune", remote)
}
