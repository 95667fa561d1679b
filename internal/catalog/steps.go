package catalog

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

const (
	allNodes = scenario.AllNodes
	// longestScript is well within what Linux takes as one argument.
	longestScript = 64 << 10
)

var otherInterpreter = regexp.MustCompile(`^#!.*\b(python|perl|ruby|node)`)

// script returns the bash that a step, a check or a log gives.
func (b *builder) script(given format.Script, at format.Place) string {
	if !b.exactlyOne(at, "run and file", given.Run != "", given.File != "") {
		return ""
	}
	text := Text{At: at.Key("run").Text(), Content: given.Run, Bash: true}
	if given.File != "" {
		name := b.path(at.Key("file"), given.File)
		if name == "" {
			return ""
		}
		content, err := fs.ReadFile(b.from.files, name)
		if err != nil {
			b.problem(at.Key("file"), fmt.Sprintf("%s is a folder; name the script in it", name))
		}
		text.At, text.Content = format.Line(b.from.show(name), 1), string(content)
	}
	switch {
	case len(text.Content) > longestScript:
		b.problem(text.At, fmt.Sprintf("the script is larger than %d KiB; put its data in a file, which the console has in /work", longestScript>>10))
	case strings.ContainsRune(text.Content, 0) || otherInterpreter.MatchString(text.Content):
		b.problem(text.At, "this is run as bash, which it is not; call it from the console with run: ./FILE")
	}
	b.Texts = append(b.Texts, text)
	return strings.TrimSpace(text.Content)
}

// nodes returns those that a name stands for. The console has no name, and is no node.
func (b *builder) nodes(name string, at format.Place) []string {
	all := bed.Spec{Nodes: min(max(b.Bed.Nodes, 1), bed.MostNodes)}.NodeNames()
	switch {
	case name == "" || !b.choose(at, "node", name, append(slices.Clone(all), allNodes)):
		return nil
	case name == allNodes:
		return all
	}
	return []string{name}
}

func (b *builder) oneNode(name string, at format.Place) string {
	if len(b.nodes(name, at.Key("node"))) > 1 || name == allNodes {
		b.problem(at.Key("node"), "this reads one node; name it")
	}
	return name
}

// steps returns nil if there are none.
func (b *builder) steps(given []format.Step, at format.Place) (scenario.Step, []scenario.Command) {
	if len(given) == 0 {
		return nil, nil
	}
	var steps []scenario.Step
	var commands []scenario.Command
	for i, step := range given {
		do, shown := b.step(step, at.Index(i))
		steps, commands = append(steps, do), append(commands, shown...)
	}
	return scenario.Steps(steps...), commands
}

func (b *builder) step(step format.Step, at format.Place) (scenario.Step, []scenario.Command) {
	isScript := step.Run != "" || step.File != ""
	switch {
	case !b.exactlyOne(at, "run, file, set, unset, reboot, wait, use, kubespray and render",
		step.Run != "", step.File != "", len(step.Set) > 0, len(step.Unset) > 0, step.Reboot != "", step.Wait != nil, step.Use != "", step.Kubespray != nil, step.Render != ""):
	case !isScript && step.Node != "":
		b.problem(at.Key("node"), "node goes only with run or file")
	case !isScript && step.StandsFor != "":
		b.problem(at.Key("standsFor"), "standsFor goes only with run or file")
	case step.EveryBoot && step.Node == "":
		b.problem(at.Key("everyBoot"), "everyBoot needs a script on a node")
	case isScript:
		return b.scriptStep(step, at)
	case step.Reboot != "":
		nodes := b.nodes(step.Reboot, at.Key("reboot"))
		return onEach(nodes, reboot), []scenario.Command{{Where: Place(step.Reboot, oneLine(step.Where), b.Bed.Nodes), Run: "reboot"}}
	case step.Wait != nil:
		return b.wait(*step.Wait, at.Key("wait"))
	case step.Use != "":
		return b.useSteps(step.Use, at.Key("use"))
	case step.Kubespray != nil:
		return b.play(*step.Kubespray, at.Key("kubespray"))
	case step.Render != "":
		return b.render(step.Render, at.Key("render"))
	default:
		return b.variableStep(step, at)
	}
	return nil, nil
}

// plainLogin starts a fix for real machines where a reader's shell does, and with none of the bed's variables.
const plainLogin = "cd; unset TIME_SCALE KUBEREPRO\n"

func (b *builder) scriptStep(step format.Step, at format.Place) (scenario.Step, []scenario.Command) {
	script, nodes := b.script(step.Script, at), b.nodes(step.Node, at.Key("node"))
	command := b.scriptCommand(step, script)
	if step.StandsFor != "" {
		command = scenario.Command{Where: oneLine(step.StandsFor)}
	} else if b.printing != nil && script != "" {
		if b.notePrinted(step.Node); b.printing.For != "" {
			script = plainLogin + command.Run
		}
	}
	if step.Node == "" {
		run := b.runner()
		return func(ctx context.Context, b *bed.Bed) error {
			_, err := run(ctx, b, "", script)
			return err
		}, []scenario.Command{command}
	}
	if step.EveryBoot {
		script, command.Where = atEveryBoot(script), "Now, and at every boot. "+command.Where
	}
	return onEach(nodes, func(ctx context.Context, b *bed.Bed, node string) error {
		_, err := b.Root(ctx, node, script)
		return err
	}), []scenario.Command{command}
}

// notePrinted marks the script that was read last.
func (b *builder) notePrinted(node string) {
	text := &b.Texts[len(b.Texts)-1]
	text.Printed, text.OnConsole = true, node == ""
}

func onEach(nodes []string, do func(ctx context.Context, b *bed.Bed, node string) error) scenario.Step {
	return func(ctx context.Context, b *bed.Bed) error {
		for _, node := range nodes {
			if err := do(ctx, b, node); err != nil {
				return err
			}
		}
		return nil
	}
}

func (b *builder) variableStep(step format.Step, at format.Place) (scenario.Step, []scenario.Command) {
	var steps []scenario.Step
	var commands []scenario.Command
	for i, name := range step.Unset {
		variable := b.variable(name, at.Key("unset").Index(i))
		steps, commands = append(steps, scenario.Run("vars unset "+shellescape.Quote(name))), append(commands, unsettingCommand(variable))
	}
	asWritten := func(x, y string) int {
		return cmp.Or(step.Set[x].Line-step.Set[y].Line, step.Set[x].Column-step.Set[y].Column, cmp.Compare(x, y))
	}
	for _, name := range slices.SortedFunc(maps.Keys(step.Set), asWritten) {
		at := at.Key("set").Key(name)
		value, err := format.Text(step.Set[name])
		if err = cmp.Or(err, format.CheckValue(value)); err != nil {
			b.problem(at, err.Error())
		}
		redact.NoteSetting(name, value)
		b.Texts = append(b.Texts, Text{At: at, Content: value})
		variable := b.variable(name, at)
		steps, commands = append(steps, scenario.Set(name, value)), append(commands, settingCommand(variable, step.Set[name], value))
	}
	return scenario.Steps(steps...), commands
}

// variable refuses a name that is not declared, since the action would ignore a mistyped one.
func (b *builder) variable(name string, at format.Place) scenario.Variable {
	var names []string
	for _, variable := range b.Variables {
		if names = append(names, variable.Name); variable.Name == name {
			return variable
		}
	}
	b.choose(at, "variable", name, names)
	return scenario.Variable{Name: name}
}
