// Package rook has Go names for some scenarios of this folder. A new scenario needs none.
package rook

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	PodSecurityBlocks  = builtin.Named("podsecurity-blocks-rook")
	ForegroundDeletion = builtin.Named("rook-foreground-deletion")
)
