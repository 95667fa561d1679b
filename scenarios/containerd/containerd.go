// Package containerd has Go names for some scenarios of this folder. A new scenario needs none.
package containerd

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	CgroupDriverMismatch = builtin.Named("cgroup-driver-mismatch")
	CNIBinDirMismatch    = builtin.Named("cni-bin-dir-mismatch")
	CRIDisabled          = builtin.Named("containerd-cri-disabled")
	SandboxImageOffline  = builtin.Named("sandbox-image-offline")
)
