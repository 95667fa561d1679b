package runner

import "github.com/kuberepro/kuberepro/internal/exit"

// The exit codes.
const (
	ExitOK          = exit.OK
	ExitFinding     = exit.Finding
	ExitUsage       = exit.Usage
	ExitUnknown     = exit.Unknown
	ExitInterrupted = exit.Interrupted
)

// ErrorCode is exit.ForError.
func ErrorCode(err error) int { return exit.ForError(err) }
