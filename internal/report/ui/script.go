package ui

import (
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// ScriptHelp tells the reader of a Script how to use it outside a bed.
const ScriptHelp = "The commands can be pasted into a bed's shell, where `on NODE` runs a script as root on a node, and " +
	"`vars` changes a variable. On a real system, make each change where its comment says. Then repeat what failed."

// Script is the commands as they can be pasted, each under a comment that says where it acts.
func Script(commands []scenario.Command) string {
	var parts []string
	for _, command := range commands {
		part := strings.TrimRight(command.Run, "\n")
		if where := strings.Join(strings.Fields(command.Where), " "); where != "" {
			part = "# " + where + "\n" + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "\n\n")
}
