package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/text/script"
)

// Place says where a reader types a script. where is the scenario's own word for that, and may be empty.
func Place(node, where string, nodes int) string {
	switch {
	case node == "":
		return "On " + cmp.Or(where, "the machine that you operate the others from")
	case node == allNodes:
		node = "each node"
	case nodes == 1:
		node = "the failing node"
	}
	return "On " + cmp.Or(where, node) + ", as root"
}

// WithSettings adds to a place that the script's first lines are to be filled in, if they are.
func WithSettings(place, text string) string {
	if settings, _ := script.Settings(text); settings != "" {
		return place + ". Set these first"
	}
	return place
}

func (b *builder) scriptCommand(step format.Step, text string) scenario.Command {
	return scenario.Command{Where: WithSettings(Place(step.Node, oneLine(step.Where), b.Bed.Nodes), text), Run: script.Pasteable(text)}
}

// commandLine starts the Where of a variable that holds a program's arguments.
const commandLine = "the command line of "

// settingCommand gives a variable's new value as it is written on a real system.
func settingCommand(variable scenario.Variable, value format.Value, text string) scenario.Command {
	if strings.HasPrefix(variable.Where, commandLine) {
		return scenario.Command{Where: "Give this on " + variable.Where, Run: cmp.Or(value.Value, text), Language: "text"}
	}
	var nested []string
	for depth, key := range strings.Split(variable.Name, ".") {
		nested = append(nested, strings.Repeat("  ", depth)+key+":")
	}
	return scenario.Command{Where: "Put this in " + cmp.Or(variable.Where, "your variables"), Run: strings.Join(nested, "\n") + " " + text, Language: "yaml"}
}

func unsettingCommand(variable scenario.Variable) scenario.Command {
	if strings.HasPrefix(variable.Where, commandLine) {
		return scenario.Command{Where: "Take that off " + variable.Where}
	}
	return scenario.Command{Where: "Take " + variable.Name + " out of " + cmp.Or(variable.Where, "your variables")}
}

const inCheckout = "In your Kubespray checkout"

func kubesprayCommand(playbook string) string {
	return "ansible-playbook --inventory YOUR_INVENTORY --become " + playbook
}

// rerunOf is the action as readers repeat it, if that is known.
func rerunOf(file format.Scenario, action []scenario.Command) string {
	if i := slices.IndexFunc(action, func(c scenario.Command) bool { return c.Where == inCheckout }); i >= 0 && file.Rerun == "" {
		return action[i].Run
	}
	return strings.TrimSpace(file.Rerun)
}

// forReaders joins the settings of one file, and ends with the command to repeat.
func forReaders(commands []scenario.Command, rerun string) (joined []scenario.Command) {
	for _, command := range commands {
		// A nested key could be given twice.
		if last := len(joined) - 1; last >= 0 && command.Language == "yaml" && joined[last].Where == command.Where && !strings.Contains(command.Run, "\n") {
			joined[last].Run += "\n" + command.Run
		} else {
			joined = append(joined, command)
		}
	}
	if rerun != "" && len(joined) > 0 {
		joined = append(joined, scenario.Command{Where: "Then run this again, with your own arguments", Run: rerun})
	}
	return joined
}
