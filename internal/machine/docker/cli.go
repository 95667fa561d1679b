package docker

import (
	"context"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// Command runs the docker command, which has the user's logins. Our images are always for the engine's own platform.
func Command(ctx context.Context, args ...string) error {
	_, err := command.Command{Args: append([]string{"docker"}, args...), Unset: []string{"DOCKER_DEFAULT_PLATFORM"}}.Output(ctx)
	return err
}
