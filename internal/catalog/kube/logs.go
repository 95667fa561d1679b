package kube

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

var stamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)\s|$`)

// Log is the latest of what the pods' main containers have written.
func (p Pods) Log() scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		out, err := b.Run(ctx, p.kubectl("logs", "--selector", p.Selector, "--timestamps", "--tail", "100"))
		if err != nil {
			return nil, err
		}
		var lines []scenario.Line
		for text := range strings.Lines(out) {
			// A kubelet that cannot read a log says so in its place, with no time and no line end.
			start := stamp.FindStringIndex(text)[0]
			if notice := strings.TrimSpace(text[:start]); notice != "" {
				lines = append(lines, scenario.Line{Text: notice})
			}
			lines = append(lines, scenario.Timestamped(text[start:])...)
		}
		return dated(ctx, b, lines)
	}
}

// Crashes holds the last words of the containers that are failing now, as "container: message". It needs
// containers with a termination message, or with the policy FallbackToLogsOnError.
func (p Pods) Crashes() scenario.Log {
	return p.eachPod(func(_ context.Context, _ *bed.Bed, found pod) (lines []scenario.Line, _ error) {
		for _, c := range slices.Concat(found.Status.InitContainerStatuses, found.Status.ContainerStatuses) {
			last := cmp.Or(c.State.Terminated, c.LastState.Terminated)
			if c.Ready || last == nil || last.ExitCode == 0 {
				continue
			}
			for text := range strings.Lines(last.Message) {
				lines = append(lines, scenario.Line{At: last.FinishedAt, Text: c.Name + ": " + strings.TrimSpace(text)})
			}
		}
		return lines, nil
	})
}

// Unschedulable holds the scheduler's reason for each pod that it cannot place now.
func (p Pods) Unschedulable() scenario.Log {
	return p.eachPod(func(_ context.Context, _ *bed.Bed, found pod) ([]scenario.Line, error) {
		if scheduled := found.condition("PodScheduled"); scheduled.Status == "False" {
			return []scenario.Line{{Text: found.Metadata.Name + ": " + scheduled.Message}}, nil
		}
		return nil, nil
	})
}

// Warnings holds the warning events of the pods that are not Ready now.
func (p Pods) Warnings() scenario.Log {
	return p.eachPod(func(ctx context.Context, b *bed.Bed, found pod) (lines []scenario.Line, _ error) {
		if found.isReady() {
			return nil, nil
		}
		out, err := b.Run(ctx, p.kubectl("get", "events", "--field-selector", "type=Warning,involvedObject.uid="+found.Metadata.UID,
			"--output", `jsonpath={range .items[*]}{.involvedObject.name}: {.message}{"\n"}{end}`))
		for text := range strings.Lines(out) {
			lines = append(lines, scenario.Line{Text: strings.TrimSpace(text)})
		}
		return lines, err
	})
}

func (p Pods) eachPod(read func(context.Context, *bed.Bed, pod) ([]scenario.Line, error)) scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		pods, err := p.list(ctx, b)
		if err != nil {
			return nil, err
		}
		var all []scenario.Line
		for _, found := range pods {
			lines, err := read(ctx, b, found)
			if err != nil {
				return nil, err
			}
			all = append(all, lines...)
		}
		return dated(ctx, b, all)
	}
}

// dated gives the time of reading to the lines that have none. They tell of a present state, and not of an event.
func dated(ctx context.Context, b *bed.Bed, lines []scenario.Line) ([]scenario.Line, error) {
	if !slices.ContainsFunc(lines, func(line scenario.Line) bool { return line.At.IsZero() }) {
		return lines, nil
	}
	now, err := b.Now(ctx)
	for i := range lines {
		if lines[i].At.IsZero() {
			lines[i].At = now
		}
	}
	return lines, err
}
