package catalog

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"mvdan.cc/sh/v3/syntax"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// consoleCommand puts a script in a subshell if, pasted as it is, it would end or change the reader's shell.
func consoleCommand(script string) scenario.Command {
	if changesTheShell(script) {
		script = "(\n" + script + "\n)"
	}
	return scenario.Command{Where: "On the machine that you operate the others from", Run: script}
}

func changesTheShell(script string) (changes bool) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return false // lint reports it
	}
	syntax.Walk(parsed, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			changes = changes || slices.Contains([]string{"cd", "exec", "exit", "set", "shopt", "trap", "umask"}, call.Args[0].Lit())
		}
		return true
	})
	return changes
}

// nodeCommand runs a script as the proof did, in one bash that stops at the first failure.
func nodeCommand(nodes []string, script string) scenario.Command {
	all := strings.Join(nodes, " ")
	run := "on " + all + " " + oneWord(script)
	if len(nodes) > 1 {
		run = fmt.Sprintf("for node in %s; do on $node %s; done", all, oneWord(script))
	}
	return scenario.Command{Where: "On " + strings.Join(nodes, ", ") + ", as root", Run: run}
}

// oneWord quotes a script without changing a character of it, so that it can be read, and copied to a real node.
func oneWord(script string) string {
	switch {
	case !strings.Contains(script, "'"):
		return "'" + script + "'"
	case !strings.ContainsAny(script, "\"$`\\!"):
		return `"` + script + `"`
	}
	end := "EOF"
	for strings.Contains(script, end) {
		end += "_"
	}
	return fmt.Sprintf("\"$(cat <<'%s'\n%s\n%[1]s\n)\"", end, script)
}

// variableCommand gives the change in a real system's terms, and as the console's command.
func variableCommand(variable scenario.Variable, verb string, value ...string) scenario.Command {
	where := "Remove " + variable.Name
	if len(value) > 0 {
		where = fmt.Sprintf("Set %s: %s", variable.Name, value[0])
	}
	if variable.Where != "" {
		where += " in " + variable.Where
	}
	return scenario.Command{Where: where, Run: shellescape.QuoteCommand(append([]string{"vars", verb, variable.Name}, value...))}
}
