//go:build docker

package cluster

import (
	"context"
	"fmt"

	"sigs.k8s.io/kind/pkg/cluster"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// UntunedNode has the same programs as a bed's. kindnet is no Go module, so its network is there from the start,
// which spares plain kind the wait for a DaemonSet.
func UntunedNode(spec bed.Spec) *image.Image {
	node := nodeImage(kubernetes.Of(spec))
	node.Name, node.Preload = "untuned-node", usersNode.Preload
	node.Script = fixtures.Text("images/node.sh") + bedScript + fmt.Sprintf("cat >/etc/cni/net.d/10-plain.conflist <<'CNI'\n"+cniConfig+"\nCNI\n", firstPodRange) +
		"mkdir -p /kind/manifests\necho '{apiVersion: v1, kind: ConfigMap, metadata: {name: no-cni}}' | sed '1i---' >/kind/manifests/default-cni.yaml"
	return node
}

// CreatePlain is kind create cluster with no configuration. It too runs under the shim, so it is as confined.
func CreatePlain(ctx context.Context, set *machines.Set, nodeImage string) error {
	_, done, err := withShim(ctx, set.Run.Home, set.Name, set.Labels)
	if err != nil {
		return err
	}
	defer done()
	return cluster.NewProvider(cluster.ProviderWithDocker()).Create(set.Name,
		cluster.CreateWithNodeImage(nodeImage), cluster.CreateWithKubeconfigPath(set.KubeconfigPath()))
}
