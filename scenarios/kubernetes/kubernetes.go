// Package kubernetes has Go names for some scenarios of this folder. A new scenario needs none.
package kubernetes

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	RemovedFlag               = builtin.Named("apiserver-removed-flag")
	CRDAnnotationTooLong      = builtin.Named("crd-annotation-too-long")
	LeftoverWebhook           = builtin.Named("leftover-admission-webhook")
	NamespaceStuckTerminating = builtin.Named("namespace-stuck-terminating")
	PDBBlocksDrain            = builtin.Named("pdb-blocks-drain")
	StaticPodBackupShadows    = builtin.Named("static-pod-backup-shadows")
)
