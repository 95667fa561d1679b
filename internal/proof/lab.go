// Package proof is the engine: it takes a scenario through control, failure, fixes and non-fixes, and gives
// the verdict. It knows beds only through Lab, so its logic is tested without Docker.
package proof

import (
	"context"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// Lab provides beds.
type Lab interface {
	// Prepare builds what beds of this description need.
	Prepare(ctx context.Context, spec bed.Spec, sources source.Set, note func(string)) (Blueprint, error)
}

// Blueprint starts beds of one description.
type Blueprint interface {
	// Versions holds the version of each real part, by name.
	Versions() map[string]string
	// ImageID identifies an image that the user gave.
	ImageID(ctx context.Context, ref string) (string, error)
	// Start leaves nothing behind if it fails. The bed's transcript and logs go to dir.
	Start(ctx context.Context, dir string) (Machines, error)
}

// Machines is a running bed.
type Machines interface {
	Bed() *bed.Bed
	// Alive returns an error if any machine has stopped.
	Alive(ctx context.Context) error
	// Mark writes a heading into the transcript.
	Mark(heading string)
	// SaveLogs saves the journals, pod logs and events.
	SaveLogs(ctx context.Context) error
	// Keep lets the bed outlive the run, as that scenario's, and says how to reach it.
	Keep(ctx context.Context, scenario string) (string, error)
	Remove(ctx context.Context) error
}

// Observer is told of a proof as it happens, from several goroutines.
type Observer interface {
	Note(text string)
	Began(step result.Step)
	Ended(step result.Step)
}
