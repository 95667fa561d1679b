// Package machines is what every kind of bed is made of: containers on a fenced network, and a console.
package machines

import (
	"context"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

// Kind is all that differs between kinds of bed.
type Kind interface {
	// Images returns the node's image, and the console's, which it may build on the plain one.
	Images(spec bed.Spec, plainConsole *image.Image) (node, console *image.Image)
	Traits(spec bed.Spec) Traits
	// Container names the container of a bed's node. Nodes are numbered from 1.
	Container(bedName string, node int) string
	// Start starts the nodes, and returns when the bed is ready. It calls connect once, which starts the console
	// and waits until that has logged in to every node.
	Start(ctx context.Context, set *Set, nodeImage string, connect func(context.Context) error) error
	// Rebooted restores what Start did to a node that does not outlast its reboot.
	Rebooted(ctx context.Context, set *Set, node string) error
}

// Traits are facts about a bed that are known before it starts.
type Traits struct {
	// Kubernetes says that the bed runs one, whose version the user may choose.
	Kubernetes bool
	// Kubeconfig says that Start writes the set's KubeconfigPath.
	Kubeconfig bool
	// OneNode says that the bed cannot have more.
	OneNode bool
	// Pods says that the bed has kubelets, and so takes pod images and the settings of a cluster.
	Pods bool
	// OptionalControllers says that the bed runs the controller manager only on request.
	OptionalControllers bool
	// Cores is how many a scenario's beds keep busy. Beds that mostly wait need none.
	Cores int
	// Logs are saved, besides the journals, where a step does not hold.
	Logs []bed.Log
	// IdleParts names packages that are installed but do not run, so that no result lists them.
	IdleParts []string
}
