// Package console is the seam between the bed that scenarios see and the containers behind it.
package console

import (
	"context"
	"time"

	"al.essio.dev/pkg/shellescape"
)

// Console runs scripts at a bed's console.
type Console interface {
	// Run returns an error only if the script could not run or did not finish.
	Run(ctx context.Context, script, input string) (Ran, error)
	// RunOn runs a script as root on a node, by a way that needs neither SSH nor sudo.
	RunOn(ctx context.Context, node, script string) (Ran, error)
	Now(ctx context.Context) (time.Time, error)
	Nodes() []string
	Uses(component string) bool
}

// Ran is what came of a script.
type Ran struct {
	Code    int
	Stdout  string
	Printed string // standard output and standard error, as they came
}

// On is the console's command that runs a script as root on a node, over SSH.
func On(node, script string) string { return "on " + shellescape.QuoteCommand([]string{node, script}) }
