package proof

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/console"
)

// recorder is a console that keeps what its commands print, since a program may print the signature and exit 0.
type recorder struct {
	console.Console
	mu      sync.Mutex
	printed strings.Builder
	// direct says that the last command reached its node without SSH.
	direct bool
}

func (r *recorder) Run(ctx context.Context, script, input string) (console.Ran, error) {
	ran, err := r.Console.Run(ctx, script, input)
	r.note(ran, false)
	return ran, err
}

func (r *recorder) RunOn(ctx context.Context, node, script string) (console.Ran, error) {
	ran, err := r.Console.RunOn(ctx, node, script)
	r.note(ran, true)
	return ran, err
}

func (r *recorder) note(ran console.Ran, direct bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.printed.WriteString(ran.Printed + "\n")
	r.direct = direct
}

// act runs the action. A command that ran and failed is an observation, and no error.
func (s *inspection) act(ctx context.Context) error {
	record := &recorder{Console: s.Machines}
	err := s.scenario.Action(ctx, bed.At(record))
	s.printed = record.printed.String()
	if s.failed, _ = errors.AsType[*bed.ExitError](err); s.failed == nil {
		return err
	}
	s.printed += s.failed.Output // an action may make the error itself
	// A scenario about SSH names its message, and then that is an observation too.
	if lostConnection(s.failed) && !record.direct && s.symptom.Signature.Match(strings.Split(s.printed, "\n")) == nil {
		return fmt.Errorf("the action lost its SSH connection, so what it did is not known: %w", err)
	}
	return nil
}

// showsFailure reports whether the last run of the action failed, or printed the signature.
func (s *inspection) showsFailure() bool {
	return s.failed != nil || s.symptom.In == nil && s.symptom.Signature.Match(strings.Split(s.printed, "\n")) != nil
}

// repeatAction runs an action again while it fails, since a change may take time to work. The last run begins once the
// change has had all of its time. It returns the number of runs, the first included.
func (s *inspection) repeatAction(ctx context.Context, st stage) (runs int, err error) {
	start := time.Now()
	for runs, lastRun := 1, start; ; runs++ {
		limit := st.notBefore
		if st.judgesAFix() {
			limit = s.allowance(s.health.Within)
		}
		if !s.showsFailure() || lastRun.Sub(start) >= limit && runs >= st.leastRuns {
			return runs, nil
		}
		if err := rest(ctx, lastRun); err != nil {
			return runs, err
		}
		lastRun = time.Now()
		if err := s.act(ctx); err != nil {
			return runs, err
		}
	}
}

func lostConnection(failed *bed.ExitError) bool { return failed.Code == 255 }

// cutByReboot reports whether a command ended as it does when its node goes down: without SSH, or by a signal.
func cutByReboot(failed *bed.ExitError) bool { return failed.Code > 128 }
