package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/catalog/kube"
	"github.com/kuberepro/kuberepro/internal/kubespray"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func (b *builder) health(given format.Health, at format.Place) scenario.Health {
	health := scenario.Health{
		Means: strings.TrimSpace(given.Means), Probe: b.checks(given.All, at.Key("all")), Within: given.Within,
		MayNeedTrigger: given.MayNeedTrigger,
	}
	if work, at := given.Fresh, at.Key("fresh"); work != nil {
		health.Fresh = scenario.Work{Means: strings.TrimSpace(work.Means), Probe: b.checks(work.All, at.Key("all"))}
		health.Fresh.Do, _ = b.steps(work.Do, at.Key("do"))
	}
	return health
}

// checks returns nil if there are none.
func (b *builder) checks(given []format.Check, at format.Place) scenario.Probe {
	if len(given) == 0 {
		return nil
	}
	var probes []scenario.Probe
	for i, check := range given {
		probes = append(probes, b.check(check, at.Index(i)))
	}
	return scenario.All(probes...)
}

func (b *builder) check(check format.Check, at format.Place) scenario.Probe {
	if check.Use != "" {
		return b.useCheck(format.Keep{Check: check}, at, false).Probe
	}
	if count := check.Pods; count != nil {
		if check.Script != (format.Script{}) || check.Prints != nil || check.Succeeds {
			b.problem(at, "a check of pods takes no node, run, file, prints or succeeds")
		}
		b.exactlyOne(at.Key("pods"), "ready and running, above 0,", count.Ready > 0, count.Running > 0)
		if count.Ready > 0 {
			return kube.Pods(count.Pods).Ready(count.Ready)
		}
		return kube.Pods(count.Pods).Running(count.Running)
	}
	script := b.script(check.Script, at)
	if check.What == "" || (check.Prints != nil) == check.Succeeds {
		b.problem(at, `a check needs what it looks at under what, and either the output that it wants under prints ("" for none) or succeeds: true`)
		return nil
	}
	if check.Succeeds {
		return b.onEachPlace(check.Node, at, func(node string) scenario.Probe { return succeeds(node, check.What, script, b.runner()) })
	}
	want := strings.TrimSpace(*check.Prints)
	return b.onEachPlace(check.Node, at, func(node string) scenario.Probe {
		if node == "" {
			return scenario.Prints(check.What, script, want)
		}
		return scenario.NodePrints(node, check.What, script, want)
	})
}

// onEachPlace asks on each node that a name stands for, or on the console if there is no name.
func (b *builder) onEachPlace(name string, at format.Place, probeOn func(node string) scenario.Probe) scenario.Probe {
	if name == "" {
		return probeOn("")
	}
	var probes []scenario.Probe
	for _, node := range b.nodes(name, at.Key("node")) {
		probes = append(probes, probeOn(node))
	}
	return scenario.All(probes...)
}

// lastOwnExitCode is followed by the shell's codes for a command that is not found or was killed.
const lastOwnExitCode = 125

func succeeds(node, what, script string, run scriptRunner) scenario.Probe {
	what = strings.TrimPrefix(node+": "+what, ": ")
	return func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		_, err := run(ctx, b, node, script)
		if failed, ended := errors.AsType[*bed.ExitError](err); ended && failed.Code <= lastOwnExitCode {
			said := strings.TrimSpace(command.Tail(failed.Output))
			return scenario.Finding{Seen: strings.TrimSuffix(fmt.Sprintf("%s exits %d: %s", what, failed.Code, said), ": ")}, nil
		}
		return scenario.Finding{Holds: err == nil, Seen: what + " passes"}, err
	}
}

func (b *builder) keep(given format.Keep, at format.Place) scenario.Keep {
	if given.Use != "" {
		return b.useCheck(given, at, true)
	}
	keep := scenario.Keep{What: given.What, Unchanged: given.Unchanged}
	if !given.Unchanged {
		keep.Probe = b.check(given.Check, at)
		return keep
	}
	if given.Prints != nil || given.Pods != nil || given.Succeeds {
		b.problem(at.Key("unchanged"), "unchanged takes the place of prints, succeeds and pods")
	}
	script := b.script(given.Script, at)
	keep.Probe = b.onEachPlace(given.Node, at, func(node string) scenario.Probe {
		return func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
			out, err := output(ctx, b, node, script)
			out = strings.TrimSpace(out)
			return scenario.Finding{Holds: out != "", Seen: fmt.Sprintf("%s: %q", strings.TrimPrefix(node+": "+given.What, ": "), out)}, err
		}
	})
	return keep
}

// scriptRunner runs a script on a node, or on the console if none is named.
type scriptRunner func(ctx context.Context, b *bed.Bed, node, script string) (string, error)

// runner is for scripts whose output is not compared.
func (b *builder) runner() scriptRunner {
	if !b.anyFailureCounts {
		return output
	}
	return func(ctx context.Context, b *bed.Bed, node, script string) (string, error) {
		out, err := output(ctx, b, node, "exec 2>&1; "+script)
		return out, cmp.Or(kubespray.ScriptMistake(out, err), err)
	}
}

func output(ctx context.Context, b *bed.Bed, node, script string) (string, error) {
	if node == "" {
		return b.Run(ctx, script)
	}
	return b.Root(ctx, node, script)
}
