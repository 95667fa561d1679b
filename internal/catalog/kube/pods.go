// Package kube reads a cluster bed through the console's kubectl, for symptoms and health checks.
package kube

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Pods selects pods by namespace and labels.
type Pods struct{ Namespace, Selector string }

// pod is the little of a Pod that is read here. The API's own types would add minutes to a cold build.
type pod struct {
	Metadata struct {
		Name, UID         string
		DeletionTimestamp string
	}
	Status struct {
		Phase                                    string
		Conditions                               []podCondition
		InitContainerStatuses, ContainerStatuses []containerStatus
	}
}

type podCondition struct{ Type, Status, Message string }

type containerStatus struct {
	Name             string
	Ready            bool
	State, LastState struct {
		Running    *struct{}
		Terminated *termination
	}
}

type termination struct {
	ExitCode   int
	Message    string
	FinishedAt time.Time
}

func (p Pods) kubectl(args ...string) string {
	return shellescape.QuoteCommand(append([]string{"kubectl", "--namespace", p.Namespace}, args...))
}

// brief keeps the pods' specs, which are long and may hold secrets, out of the transcript.
const brief = ` | jq -c '{items: [.items[] | {metadata: .metadata | {name, uid, deletionTimestamp},
  status: .status | {phase, conditions, initContainerStatuses, containerStatuses}}]}'`

// list leaves out the pods that are being deleted.
func (p Pods) list(ctx context.Context, b *bed.Bed) ([]pod, error) {
	out, err := b.Run(ctx, p.kubectl("get", "pods", "--selector", p.Selector, "--output", "json")+brief)
	if err != nil {
		return nil, err
	}
	var list struct{ Items []pod }
	if err := json.Unmarshal([]byte(out), &list); err != nil {
		return nil, fmt.Errorf("reading the pods %s: %w", p.Selector, err)
	}
	return slices.DeleteFunc(list.Items, func(found pod) bool { return found.Metadata.DeletionTimestamp != "" }), nil
}

func (p pod) condition(kind string) podCondition {
	if i := slices.IndexFunc(p.Status.Conditions, func(c podCondition) bool { return c.Type == kind }); i >= 0 {
		return p.Status.Conditions[i]
	}
	return podCondition{}
}

func (p pod) isReady() bool { return p.condition("Ready").Status == "True" }

// Ready holds when there are exactly count pods, all Ready.
func (p Pods) Ready(count int) scenario.Probe { return p.all(count, "Ready", pod.isReady) }

// Running holds when there are exactly count pods, all with every container running.
func (p Pods) Running(count int) scenario.Probe {
	return p.all(count, "running", func(found pod) bool {
		stopped := func(c containerStatus) bool { return c.State.Running == nil }
		return found.Status.Phase == "Running" && !slices.ContainsFunc(found.Status.ContainerStatuses, stopped)
	})
}

func (p Pods) all(count int, state string, is func(pod) bool) scenario.Probe {
	return func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		pods, err := p.list(ctx, b)
		exist := len(pods)
		good := len(slices.DeleteFunc(pods, func(found pod) bool { return !is(found) }))
		return scenario.Finding{
			Holds: good == count && exist == count,
			Seen:  fmt.Sprintf("%s: %d of %d pods are %s", p.Selector, good, max(count, exist), state),
		}, err
	}
}
