// Package scenarios is the catalog: one file for each report, in a package for each project.
package scenarios

import (
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/cilium"
	"github.com/kuberepro/kuberepro/scenarios/kubespray"
	"github.com/kuberepro/kuberepro/scenarios/rancher"
	"github.com/kuberepro/kuberepro/scenarios/rook"
)

// All returns every scenario.
func All() []scenario.Scenario {
	return []scenario.Scenario{
		kubespray.ReadOnlyUsr,
		kubespray.BecomeUser,
		kubespray.BecomeUserHostname,
		cilium.KubeOwner,
		rook.ForegroundDeletion,
		rancher.AgentNoPlan,
		cilium.Reinstall,
		cilium.ValuesTemplate,
		kubespray.PreflightMissingPing,
		kubespray.EtcdPeersFirewalled,
	}
}
