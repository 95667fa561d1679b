// Package proof is the engine: it takes a scenario through control, failure, fixes and non-fixes, and gives
// the verdict. It knows beds only through Lab, so its logic is tested without Docker.
package proof

import (
	"context"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// Lab provides beds.
type Lab interface {
	// Prepare builds what beds of this description need.
	Prepare(ctx context.Context, spec bed.Spec, sources source.Set, note func(string)) (beds.Blueprint, error)
}

// Observer is told of a proof as it happens, from several goroutines.
type Observer interface {
	Note(text string)
	Began(step result.Step)
	Ended(step result.Step)
}
