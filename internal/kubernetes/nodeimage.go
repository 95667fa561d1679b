package kubernetes

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// NodeComponent is the name by which a user gives a kind node image in place of ours.
const NodeComponent = "node"

// readNodeImage returns the release of the user's node image, which brings all its own programs.
func readNodeImage(ctx context.Context, sources Sources) (*Release, error) {
	ref := sources.Image(NodeComponent)
	for _, name := range []string{Module.Name, EtcdModule.Name, CoreDNSModule.Name} {
		if sources.Tree(name) != "" {
			return nil, fmt.Errorf("the node image %s has its own %s, so give either the image or your tree", ref, name)
		}
	}
	text, err := sources.ImageFile(ctx, ref, "/kind/version")
	if err != nil {
		return nil, fmt.Errorf("give a kind node image that Docker has: %w", err)
	}
	stated := strings.TrimSpace(string(text))
	if !semver.IsValid(stated) {
		return nil, fmt.Errorf("/kind/version in %s holds %.40q, and no version; give a kind node image", ref, stated)
	}
	version, err := Version(semver.Canonical(stated)) // without the commit that a build from a tree adds
	if err != nil {
		return nil, fmt.Errorf("the node image %s: %w", ref, err)
	}
	r := *Of(bed.Spec{Kubernetes: version})
	r.UsersNode = true
	return &r, nil
}
