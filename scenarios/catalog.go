// Package scenarios is the catalog: one file for each report, in a package for each project.
package scenarios

import (
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/cilium"
	"github.com/kuberepro/kuberepro/scenarios/containerd"
	"github.com/kuberepro/kuberepro/scenarios/coredns"
	"github.com/kuberepro/kuberepro/scenarios/etcd"
	"github.com/kuberepro/kuberepro/scenarios/helm"
	"github.com/kuberepro/kuberepro/scenarios/kubeadm"
	"github.com/kuberepro/kuberepro/scenarios/kubernetes"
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
		kubespray.StringBoolean,
		kubespray.NoexecTmp,
		containerd.CRIDisabled,
		etcd.ClusterIDMismatch,
		etcd.SpaceExceeded,
		kubernetes.NamespaceStuckTerminating,
		kubernetes.LeftoverWebhook,
		kubernetes.CRDAnnotationTooLong,
		kubernetes.RemovedFlag,
		helm.OperationInProgress,
		cilium.HelmOwnership,
		kubeadm.CertMissingSAN,
		kubeadm.KubeletCertExpired,
		kubeadm.ConfigFlagMix,
		containerd.CgroupDriverMismatch,
		containerd.SandboxImageOffline,
		containerd.CNIBinDirMismatch,
		coredns.ResolverLoop,
		kubernetes.StaticPodBackupShadows,
		kubernetes.PDBBlocksDrain,
		cilium.BPFFSNotShared,
		rook.PodSecurityBlocks,
	}
}
