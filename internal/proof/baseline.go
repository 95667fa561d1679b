package proof

import (
	"context"

	"github.com/kuberepro/kuberepro/internal/snapshot"
)

// habits is what a bed does without the trigger, and so is nobody's fault.
type habits struct {
	// restarting names the programs that keep restarting.
	restarting []string
	usual      *snapshot.Usual
	// course is empty for a control of an earlier run.
	course course
}

// baseline gives the habits of the control, which may still be running. It is nil without a control.
type baseline struct {
	known chan struct{}
	habits
}

func newBaseline() *baseline { return &baseline{known: make(chan struct{})} }

func (b *baseline) takeFrom(control *trial) {
	if control.passed() {
		b.habits = habits{control.outcomes[0].restarting, control.usual, control.course}
	}
	close(b.known)
}

func (b *baseline) await(ctx context.Context) habits {
	if b == nil {
		return habits{}
	}
	select {
	case <-b.known:
		return b.habits
	case <-ctx.Done():
		return habits{}
	}
}
