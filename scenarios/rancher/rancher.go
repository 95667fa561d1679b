// Package rancher has Go names for some scenarios of this folder. A new scenario needs none.
package rancher

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	AgentNoPlan = builtin.Named("rancher-agent-no-plan")
)
