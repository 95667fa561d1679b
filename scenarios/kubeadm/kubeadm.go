// Package kubeadm has Go names for some scenarios of this folder. A new scenario needs none.
package kubeadm

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	CertMissingSAN     = builtin.Named("apiserver-cert-missing-san")
	ConfigFlagMix      = builtin.Named("kubeadm-config-flag-mix")
	KubeletCertExpired = builtin.Named("kubelet-client-cert-expired")
)
