// Package exit holds the exit codes of the command and of the Ginkgo suite.
package exit

import (
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// The exit codes.
const (
	OK          = 0
	Finding     = 1 // the software did not behave as the scenario says
	Usage       = 2
	Unknown     = 3 // nothing is known about the software
	Interrupted = 130
)

// ForError is the exit code for an error that stops the whole command.
func ForError(err error) int {
	if _, ok := errors.AsType[*usage.Error](err); ok {
		return Usage
	}
	return Unknown
}

// ForResults is the exit code for a run's results.
func ForResults(results []result.Result) int {
	code, applied := OK, false
	for _, r := range results {
		applied = applied || r.Verdict != result.NotApplicable
		switch {
		case r.Accepted:
		case r.Verdict == result.Error || r.Verdict == result.Skipped:
			code = Unknown
		default:
			return Finding
		}
	}
	if !applied {
		return Usage // like any other selection that matches nothing
	}
	return code
}
