// Package machines is what every kind of bed is made of: containers on a fenced network, and a console.
package machines

import (
	"context"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// Kind is all that differs between kinds of bed.
type Kind interface {
	// Images may build the console's on the plain one.
	Images(release *kubernetes.Release, plainConsole *image.Image) Images
	Traits(spec bed.Spec) Traits
	// Container names the container of a bed's node. Nodes are numbered from 1.
	Container(bedName string, node int) string
	// Start starts the nodes, and returns when the bed is ready. It calls connect once, which starts the console
	// and waits until that has logged in to every node.
	Start(ctx context.Context, set *Set, tags Tags, connect func(context.Context) error) error
	// Rebooted restores what Start did to a node that does not outlast its reboot.
	Rebooted(ctx context.Context, set *Set, node string) error
}

// Images are those of a bed's machines. Mirror is nil in a bed that has none.
type Images struct{ Node, Console, Mirror *image.Image }

// All lists them.
func (i Images) All() []*image.Image {
	if i.Mirror == nil {
		return []*image.Image{i.Node, i.Console}
	}
	return []*image.Image{i.Node, i.Console, i.Mirror}
}

// Tags name the images once they are built.
type Tags struct{ Node, Console, Mirror string }

// Traits are facts about a bed that are known before it starts.
type Traits struct {
	// Kubernetes says that the bed runs one, whose version the user may choose.
	Kubernetes bool
	// Kubeconfig says that Start writes the set's KubeconfigPath.
	Kubeconfig bool
	// Pods says that the bed has kubelets, and so takes pod images and the settings of a cluster.
	Pods bool
	// Mirror says that the bed has one, and so takes pod images and additions to it.
	Mirror bool
	// Cores is how many a scenario's beds keep busy. Beds that mostly wait need none.
	Cores int
	// Logs are saved, besides the journals, where a step does not hold.
	Logs []bed.Log
	// CommandLimit and ProofLimit, if not 0, take the place of the usual limits on a command and on a scenario.
	CommandLimit, ProofLimit time.Duration
}
