// Package cilium has Go names for some scenarios of this folder. A new scenario needs none.
package cilium

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	BPFFSNotShared = builtin.Named("cilium-bpffs-not-shared")
	HelmOwnership  = builtin.Named("cilium-helm-ownership")
	KubeOwner      = builtin.Named("cilium-kube-owner")
	Reinstall      = builtin.Named("cilium-reinstall")
	ValuesTemplate = builtin.Named("cilium-values-template")
)
