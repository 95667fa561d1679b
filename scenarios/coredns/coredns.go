// Package coredns has Go names for some scenarios of this folder. A new scenario needs none.
package coredns

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	ResolverLoop = builtin.Named("coredns-resolver-loop")
)
