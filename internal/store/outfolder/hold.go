// Package outfolder holds an --out folder for one run, from the check that it may write there to the record of
// the evidence that it left.
package outfolder

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/kuberepro/kuberepro/internal/store/output"
)

// Hold keeps other runs out of a folder until it is released or the process ends.
type Hold struct {
	dir    string
	unlock func()
}

// Take locks dir, and refuses it if these scenarios' evidence would replace a file of the user's. A folder that is
// in use is refused too, unless waiting is given: then Take calls that, and waits.
func Take(ctx context.Context, dir string, scenarios []string, waiting func()) (*Hold, error) {
	unlock, err := output.Lock(dir)
	if errors.Is(err, output.ErrInUse) && waiting != nil {
		waiting()
		unlock, err = output.AwaitLock(ctx, dir)
	}
	if err != nil {
		return nil, err
	}
	for _, scenario := range scenarios {
		err = errors.Join(err, evidence(dir, scenario).Check())
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return &Hold{dir: dir, unlock: unlock}, nil
}

// Reset makes room for a scenario's evidence. Any process of the run that holds dir may call it.
func Reset(dir, scenario string) error { return evidence(dir, scenario).Reset() }

// Release records the evidence of the scenarios that were reset, and unlocks the folder. No bed may write after it.
func (h *Hold) Release(reset ...string) (err error) {
	defer h.unlock()
	for _, scenario := range reset {
		err = errors.Join(err, evidence(h.dir, scenario).Seal())
	}
	return err
}

func evidence(dir, scenario string) output.Evidence {
	return output.Evidence(filepath.Join(dir, scenario))
}
