package runstate

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const pollInterval = 100 * time.Millisecond

// Resource is something of which a run's jobs share a number, such as cores.
type Resource struct {
	Name  string
	Count int
}

// Take waits until need of a resource are free, or all of it if there is less. It calls waiting once if it must wait.
func (f Folder) Take(ctx context.Context, r Resource, need int, waiting func()) (release func(), err error) {
	var held []*flock.Flock
	release = func() {
		for _, unit := range held {
			_ = unit.Unlock()
		}
	}
	if need = min(need, r.Count); need == 0 {
		return release, nil
	}
	// Only the job at the head gathers units, so two never hold half each, and small needs do not overtake a large one.
	head := f.lock(r.Name + ".lock")
	defer func() { _ = head.Unlock() }()
	var free []*flock.Flock
	for i := range r.Count {
		free = append(free, f.lock(fmt.Sprintf("%s-%d.lock", r.Name, i)))
	}
	tell := sync.OnceFunc(waiting)
	for waited := false; ; waited = true {
		atHead, err := head.TryLock()
		for i := len(free) - 1; atHead && err == nil && i >= 0 && len(held) < need; i-- {
			var taken bool
			if taken, err = free[i].TryLock(); taken {
				held = append(held, free[i])
				free = slices.Delete(free, i, i+1)
			}
		}
		if len(held) == need {
			return release, nil
		}
		if err == nil && (atHead || waited) { // a job that only passes through the head is no reason to speak
			tell()
		}
		if err == nil {
			err = pause(ctx)
		}
		if err != nil {
			release()
			return nil, fmt.Errorf("waiting for %s: %w", r.Name, err)
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(pollInterval):
		return nil
	}
}
