// Package proof is the engine: it takes a scenario through control, failure, fixes and non-fixes, and gives
// the verdict. It knows beds only through Lab, so its logic is tested without Docker.
package proof

import (
	"context"
	"errors"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/snapshot"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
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
	// ProofLimit, if not 0, takes the place of the usual limit on a scenario.
	ProofLimit() time.Duration
	// ImageID identifies an image that the user gave.
	ImageID(ctx context.Context, ref string) (string, error)
	// Start leaves nothing behind if it fails. The bed's transcript and logs go to dir.
	Start(ctx context.Context, dir string) (Machines, error)
	// Identity changes with all that goes into a bed, and with the user's folder of scenarios, if one is given.
	Identity(ctx context.Context, catalog string) (string, error)
	// Resume is Start for a bed that an earlier run has paused.
	Resume(ctx context.Context, name, dir string) (Machines, error)
}

// Machines is a running bed.
type Machines interface {
	console.Console

	// Alive returns an error if a machine has stopped, or has ever been disturbed from outside. It waits for
	// a node that reboots. The error wraps ErrShutDown if a node was told, from inside, to stop.
	Alive(ctx context.Context) error
	// Settle waits for every reboot that has begun, and returns how many the bed has had.
	Settle(ctx context.Context) (reboots int, err error)
	// Changing runs a change, and holds it responsible for any disk of the bed's own that fills meanwhile.
	Changing(ctx context.Context, change func() error) error
	// FullDisk returns an error if a disk has been full for which no change is responsible. Otherwise the error wraps
	// ErrFilled if a disk is still full that the latest change filled.
	FullDisk(ctx context.Context) error
	// Slowness is how many times longer than usual the bed's work has taken since then, for want of cores.
	Slowness(since time.Time) float64
	// Starved returns an error if others have kept the cores from the bed for most of the time since then.
	Starved(ctx context.Context, since time.Time) error

	// Restarts returns a counter for each program that has restarted. A counter changes with each further restart.
	Restarts(ctx context.Context) (map[string]string, error)
	// Snapshot records the bed's state.
	Snapshot(ctx context.Context, request snapshot.Request) (*snapshot.State, error)
	// Reboot reboots nodes, and waits until they are back.
	Reboot(ctx context.Context, nodes []string) error
	// Mark writes a heading into the transcript.
	Mark(heading string)
	// SaveLogs saves the journals, pod logs and events.
	SaveLogs(ctx context.Context) error
	// Keep lets the bed outlive the run, and says how to reach it.
	Keep(ctx context.Context, kept workspace.Kept) (string, error)
	// Pause returns the name by which the bed is resumed.
	Pause(ctx context.Context) (string, error)
	Remove(ctx context.Context) error
}

var (
	// ErrShutDown means that a node was powered off by the bed's own work.
	ErrShutDown = errors.New("was shut down")
	// ErrFilled means that a disk was filled by the bed's own work.
	ErrFilled = errors.New("was filled")
)

// TranscriptFile is where a bed records its commands, in its folder of evidence. A bed that is resumed adds to it.
const TranscriptFile = "transcript.txt"

// Observer is told of a proof as it happens, from several goroutines.
type Observer interface {
	Note(text string)
	Began(step result.Step)
	Ended(step result.Step)
}
