package kube

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Log is the latest of what the pods' main containers have written.
func (p Pods) Log() scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		out, err := b.Run(ctx, p.kubectl("logs", "--selector", p.Selector, "--timestamps", "--tail", "100"))
		return scenario.Timestamped(out), err
	}
}

// Crashes holds the last words of the containers that are failing now, as "container: message". It needs
// containers with a termination message, or with the policy FallbackToLogsOnError.
func (p Pods) Crashes() scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		pods, err := p.list(ctx, b)
		var lines []scenario.Line
		for _, found := range pods {
			for _, c := range slices.Concat(found.Status.InitContainerStatuses, found.Status.ContainerStatuses) {
				last := cmp.Or(c.State.Terminated, c.LastState.Terminated)
				if c.Ready || last == nil || last.ExitCode == 0 {
					continue
				}
				for text := range strings.Lines(last.Message) {
					lines = append(lines, scenario.Line{At: last.FinishedAt, Text: c.Name + ": " + strings.TrimSpace(text)})
				}
			}
		}
		return lines, err
	}
}

// Unschedulable holds the scheduler's reason for each pod that it cannot place now. That is a state and not
// an event, so its lines bear the time of reading.
func (p Pods) Unschedulable() scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		pods, err := p.list(ctx, b)
		if err != nil {
			return nil, err
		}
		now, err := b.Now(ctx)
		var lines []scenario.Line
		for _, found := range pods {
			if scheduled := found.condition("PodScheduled"); scheduled.Status == "False" {
				lines = append(lines, scenario.Line{At: now, Text: found.Metadata.Name + ": " + scheduled.Message})
			}
		}
		return lines, err
	}
}
