package kube

import (
	"context"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Warnings holds the warning events of the pods that are not Ready now. Like a Status, its lines bear the time of reading.
func (p Pods) Warnings() scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		pods, err := p.list(ctx, b)
		if err != nil {
			return nil, err
		}
		var script strings.Builder
		for _, found := range pods {
			if found.condition("Ready").Status != "True" {
				script.WriteString(p.kubectl("get", "events", "--field-selector", "type=Warning,involvedObject.uid="+found.Metadata.UID,
					"--output", `jsonpath={range .items[*]}{.involvedObject.name}: {.message}{"\n"}{end}`) + "\n")
			}
		}
		return Status(script.String())(ctx, b)
	}
}

// Status holds what a console script prints of the present, such as an object's conditions. Its lines bear the
// time of reading, so the script must print nothing that has ceased to be true.
func Status(script string) scenario.Log {
	return func(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
		out, err := b.Run(ctx, script)
		if err != nil {
			return nil, err
		}
		now, err := b.Now(ctx)
		var lines []scenario.Line
		for text := range strings.Lines(out) {
			lines = append(lines, scenario.Line{At: now, Text: strings.TrimSpace(text)})
		}
		return lines, err
	}
}
