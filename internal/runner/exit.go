// Package runner is what the command and the Ginkgo suite share: flags, selection, printing, result files
// and exit codes.
package runner

import (
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// The exit codes.
const (
	ExitOK          = 0
	ExitFinding     = 1 // the software did not behave as the scenario says
	ExitUsage       = 2
	ExitUnknown     = 3 // nothing is known about the software
	ExitInterrupted = 130
)

// ErrorCode is the exit code for an error that stops the whole command.
func ErrorCode(err error) int {
	if _, ok := errors.AsType[*usage.Error](err); ok {
		return ExitUsage
	}
	return ExitUnknown
}

// ExitCode is the exit code for a run's results.
func ExitCode(results []result.Result) int {
	code, applied := ExitOK, false
	for _, r := range results {
		applied = applied || r.Verdict != result.NotApplicable
		switch {
		case r.Accepted:
		case r.Verdict == result.Error || r.Verdict == result.Skipped:
			code = ExitUnknown
		default:
			return ExitFinding
		}
	}
	if !applied {
		return ExitUsage // like any other selection that matches nothing
	}
	return code
}
