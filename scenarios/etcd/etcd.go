// Package etcd has Go names for some scenarios of this folder. A new scenario needs none.
package etcd

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	ClusterIDMismatch = builtin.Named("etcd-cluster-id-mismatch")
	SpaceExceeded     = builtin.Named("etcd-space-exceeded")
)
