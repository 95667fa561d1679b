package catalog

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/catalog/kube"
)

func (b *builder) symptom(given format.Symptom, at format.Place) scenario.Symptom {
	return scenario.Symptom{
		Signature: scenario.Signature{Line: given.Line, Absent: given.Absent},
		In:        b.log(given.In, at.Key("in")),
		Lasts:     given.Lasts,
		State:     b.checks(given.State, at.Key("state")),
		Alive:     b.log(given.Alive, at.Key("alive")),
		Unhealthy: given.Unhealthy || given.None,
		FailsWith: oneLine(given.FailsWith),
	}
}

var podLogs = map[string]func(kube.Pods) scenario.Log{
	"log": kube.Pods.Log, "crashes": kube.Pods.Crashes, "warnings": kube.Pods.Warnings, "unschedulable": kube.Pods.Unschedulable,
}

func (b *builder) log(given *format.Log, at format.Place) (log scenario.Log) {
	switch {
	case given == nil, !b.exactlyOne(at, "journal, pods, run and file", given.Journal != "", given.Pods != nil, given.Run != "", given.File != ""):
		return nil
	case given.Journal != "":
		if given.Node == "" {
			b.problem(at, "a journal needs its node")
		}
		log = scenario.Journal(b.oneNode(given.Node, at), given.Journal)
	case given.Pods != nil:
		if !b.choose(at.Key("pods").Key("read"), "way to read", given.Pods.Read, slices.Sorted(maps.Keys(podLogs))) {
			return nil
		}
		log = podLogs[given.Pods.Read](kube.Pods(given.Pods.Pods))
	default:
		log = scriptLog(b.oneNode(given.Node, at), b.script(given.Script, at), given.Timestamped)
	}
	if given.Containing != "" {
		return log.Containing(given.Containing)
	}
	return log
}

func scriptLog(node, script string, timestamped bool) scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		out, err := output(ctx, b, node, script)
		if err != nil || timestamped {
			return scenario.Timestamped(out), err
		}
		now, err := b.Now(ctx)
		var lines []scenario.Line
		for text := range strings.Lines(out) {
			lines = append(lines, scenario.Line{At: now, Text: strings.TrimSpace(text)})
		}
		return lines, err
	}
}
