package kube

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
)

// ToolboxImage is in every cluster, for pods that a health check needs. It has Debian's basics and busybox.
const ToolboxImage = "localhost/toolbox:1"

// As in the preset helm, so that both use one compiled program.
var helm = &image.Module{
	Name: "helm", Pins: fixtures.FS, Tags: []string{"notest"}, Stamp: []string{"helm.sh/helm/v3/internal/version.version=v3.17.3"},
}

// Helm is the helm command, for a bed's Console.Files.
var Helm = helm.Program("cmd/helm", "/usr/local/bin/helm")

var criTools = &image.Module{Name: "cri-tools", Pins: fixtures.FS}

// CRICtl is the crictl command, for a host's Node.Files. A cluster's nodes have it.
var CRICtl = criTools.Program("cmd/crictl", "/usr/local/bin/crictl")

// EtcdHost is a host's Node with Debian's etcd and etcdctl, and the service left off.
var EtcdHost = image.Image{Packages: []string{"etcd-server", "etcd-client"}, Parts: []string{"etcd-server"}, Script: "systemctl disable etcd"}
