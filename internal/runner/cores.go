package runner

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// cores keeps a run's jobs from starving each other's clusters, which would then miss their windows and pass
// for findings. A scenario has two beds at a time, and needs a core for each pair of their nodes.
type cores struct {
	count int64
	free  *semaphore.Weighted
}

func newCores(count int) cores {
	return cores{count: int64(max(count, 1)), free: semaphore.NewWeighted(int64(max(count, 1)))}
}

// take waits until the cores that a bed needs are free, and calls waiting first if they are not.
func (c cores) take(ctx context.Context, spec bed.Spec, waiting func()) (release func(), err error) {
	if spec.Kind != bed.Cluster { // these mostly wait
		return func() {}, nil
	}
	need := min(int64(spec.Nodes), c.count)
	if !c.free.TryAcquire(need) {
		waiting()
		if err := c.free.Acquire(ctx, need); err != nil {
			return nil, err
		}
	}
	return func() { c.free.Release(need) }, nil
}
