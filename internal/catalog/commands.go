package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

func consoleCommand(script string) scenario.Command {
	return scenario.Command{Where: "On the machine that you operate the others from", Run: script}
}

// plainWords is a command that means the same after it has passed through SSH and sudo.
var plainWords = regexp.MustCompile(`^(systemctl|etcdctl|kubeadm|mount|chown|chmod|rm|mv|cp|ln|apt-get|hostnamectl|reboot)( [\w./:=,+-]+)*$`)

// nodeCommand wraps a script so that it can be pasted, on a console or wherever SSH reaches the nodes.
func nodeCommand(nodes []string, script string) scenario.Command {
	command := scenario.Command{Where: "On " + strings.Join(nodes, ", ") + ", as root"}
	target := "$node"
	if len(nodes) == 1 {
		target = nodes[0]
	}
	if plainWords.MatchString(script) {
		command.Run = fmt.Sprintf("ssh -n %s sudo %s", target, script)
	} else {
		end := "EOF"
		for slices.Contains(strings.Split(script, "\n"), end) {
			end += "_"
		}
		command.Run = fmt.Sprintf("ssh %s sudo bash -e <<'%s'\n%s\n%[2]s", target, end, script)
	}
	if len(nodes) > 1 {
		command.Run = fmt.Sprintf("for node in %s; do\n%s\ndone", strings.Join(nodes, " "), command.Run)
	}
	return command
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
