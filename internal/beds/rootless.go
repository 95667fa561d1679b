package beds

import (
	"context"
	"fmt"
	"slices"

	"github.com/moby/moby/api/types/system"
	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

// CheckKubelets says why an engine cannot run a bed that has kubelets. Rootless, kind makes a kubelet ignore the
// settings that it cannot apply, so a verdict would not be about a real node.
func CheckKubelets(info system.Info) error {
	if !slices.Contains(info.SecurityOptions, "name=rootless") {
		return nil
	}
	return &prereq.MissingError{
		What:   "a Docker that runs as root, which a cluster needs: on rootless Docker, kubelets and pod networks cannot do all that they do on a real node",
		Remedy: "choose a scenario without a cluster, or set DOCKER_HOST to such a Docker",
	}
}

// checkEngine refuses a bed before any image is built for it.
func (l *Lab) checkEngine(ctx context.Context, spec bed.Spec) error {
	if traits := Traits(spec); !traits.Pods && !traits.Mirror {
		return nil
	}
	answer, err := l.engine.Info(ctx, client.InfoOptions{})
	if err != nil {
		return fmt.Errorf("asking Docker whether it can run a cluster (`kuberepro doctor` checks it): %w", err)
	}
	return CheckKubelets(answer.Info)
}
