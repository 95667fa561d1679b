package ui

import (
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// ScriptHelp tells the reader of a Script how to use it.
const ScriptHelp = "Paste each part into bash where its comment says, with your own values in the lines that you are to set. " +
	"Stop if a part fails. At the end, repeat what had failed."

// Script is the commands as they can be pasted, each under a comment that says where it acts.
func Script(commands []scenario.Command) string {
	var parts []string
	for _, command := range commands {
		part := strings.TrimRight(command.Run, "\n")
		if where := strings.Join(strings.Fields(command.Where), " "); where != "" {
			part = strings.TrimSuffix("# "+where+"\n"+part, "\n")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "\n\n")
}
