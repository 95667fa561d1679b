package beds

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
)

const kubernetesVersion = "v1.32.5"

var (
	kubernetes = &image.Module{
		Name: "kubernetes", Pins: fixtures.FS,
		Tags:  []string{"providerless", "selinux", "notest", "grpcnotrace"},
		Stamp: kubernetesStamp(),
	}
	criTools = &image.Module{Name: "cri-tools", Pins: fixtures.FS}
	coreDNS  = &image.Module{Name: "coredns", Pins: fixtures.FS}
	kindBase = &image.Module{Name: "kind", Pins: fixtures.FS}
)

// kubernetesStamp gives the programs their version, from which kubeadm and kind choose what to do.
func kubernetesStamp() []string {
	var stamp []string
	for _, pkg := range []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"} {
		stamp = append(stamp, pkg+".gitVersion="+kubernetesVersion, pkg+".gitMajor=1", pkg+".gitMinor=32", pkg+".gitTreeState=clean")
	}
	return stamp
}

// podRoot serves every pod of a new cluster, so a node holds it once.
var podRoot = &image.Image{
	Name:     "pod-root",
	From:     image.Debian,
	Packages: []string{"etcd-server", "catatonit", "busybox", "iptables", "nftables", "conntrack", "ipset", "iproute2"},
	Parts:    []string{"etcd-server"},
}

var nodePackages = &image.Image{
	Name:     "node-packages",
	From:     machinePackages,
	Packages: []string{"containerd", "runc", "containernetworking-plugins", "iptables", "conntrack", "ethtool", "jq"},
	Parts:    []string{"containerd", "runc"},
}

var nodeImage = &image.Image{
	Name: "node",
	From: nodePackages,
	Files: []image.File{
		fenceScript,
		fixtures.File("images/confine", bin+"confine"),
		fixtures.File("images/boot-node", bin+"boot-node"),
		kindBase.File("images/base/files/etc", "/etc"),
		kindBase.File("images/base/files/kind", "/kind"),
		kindBase.File("images/base/files/usr/local/bin/entrypoint", bin+"entrypoint"),
		kubernetes.Program("cmd/kubeadm", "/usr/bin/kubeadm"),
		kubernetes.Program("cmd/kubelet", "/usr/bin/kubelet"),
		kubernetes.Program("cmd/kubectl", "/usr/bin/kubectl"),
		criTools.Program("cmd/crictl", bin+"crictl"),
	},
	Script:     hostImage.Script + fixtures.Text("images/node.sh"),
	Entrypoint: []string{"fence", "confine", "boot-node"},
	// The names are those that this version's kubeadm asks for.
	Pods: []image.Pod{
		kubernetesPod("kube-apiserver"),
		kubernetesPod("kube-controller-manager"),
		kubernetesPod("kube-scheduler"),
		kubernetesPod("kube-proxy"),
		{Ref: "registry.k8s.io/etcd:3.5.16-0", Root: podRoot},
		{Ref: "registry.k8s.io/pause:3.10", Root: podRoot, Entrypoint: []string{"catatonit", "-P"}},
		{
			Ref: "registry.k8s.io/coredns/coredns:v1.11.3", Root: podRoot,
			Files: []image.File{coreDNS.Program(".", bin+"coredns")}, Entrypoint: []string{"coredns"},
		},
		{Ref: kube.ToolboxImage, Root: podRoot},
	},
}

func kubernetesPod(program string) image.Pod {
	return image.Pod{
		Ref: "registry.k8s.io/" + program + ":" + kubernetesVersion, Root: podRoot,
		Files: []image.File{kubernetes.Program("cmd/"+program, bin+program)},
	}
}
