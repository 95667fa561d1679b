// Package helm has Go names for some scenarios of this folder. A new scenario needs none.
package helm

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	OperationInProgress = builtin.Named("helm-operation-in-progress")
)
