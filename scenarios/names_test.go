package scenarios_test

import (
	"testing"

	"github.com/kuberepro/kuberepro/scenarios/kubespray"

	// Each of these panics as it starts if a scenario that it names is gone.
	_ "github.com/kuberepro/kuberepro/scenarios/cilium"
	_ "github.com/kuberepro/kuberepro/scenarios/containerd"
	_ "github.com/kuberepro/kuberepro/scenarios/coredns"
	_ "github.com/kuberepro/kuberepro/scenarios/etcd"
	_ "github.com/kuberepro/kuberepro/scenarios/helm"
	_ "github.com/kuberepro/kuberepro/scenarios/kubeadm"
	_ "github.com/kuberepro/kuberepro/scenarios/kubernetes"
	_ "github.com/kuberepro/kuberepro/scenarios/rancher"
	_ "github.com/kuberepro/kuberepro/scenarios/rook"
)

func TestGoNamesStillGiveWholeScenarios(t *testing.T) {
	if s := kubespray.ReadOnlyUsr; s.Name != "read-only-usr" || s.Validate() != nil {
		t.Errorf("got %q (%v)", s.Name, s.Validate())
	}
}
