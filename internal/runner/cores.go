package runner

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds"
)

// cores keeps a run's jobs from starving each other's clusters, which would then miss their windows and pass
// for findings.
type cores struct {
	count int64
	free  *semaphore.Weighted
}

func newCores(count int) cores {
	return cores{count: int64(max(count, 1)), free: semaphore.NewWeighted(int64(max(count, 1)))}
}

// take waits until the cores that a bed needs are free, and calls waiting first if they are not.
func (c cores) take(ctx context.Context, spec bed.Spec, waiting func()) (release func(), err error) {
	need := min(int64(beds.Traits(spec).Cores), c.count)
	if need == 0 {
		return func() {}, nil
	}
	if !c.free.TryAcquire(need) {
		waiting()
		if err := c.free.Acquire(ctx, need); err != nil {
			return nil, err
		}
	}
	return func() { c.free.Release(need) }, nil
}
