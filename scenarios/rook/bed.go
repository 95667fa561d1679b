// Package rook holds the reports about Rook.
package rook

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

var module = &image.Module{
	Name: "rook", Pins: fixtures.FS,
	Tags:  []string{"ceph_preview"},
	Stamp: []string{"github.com/rook/rook/pkg/version.Version=v1.12.11"},
}

// The monitor crashes without ceph-base.
var ceph = &image.Image{Name: "ceph", From: image.Debian, Packages: []string{"ceph-base", "ceph-mon"}, Parts: []string{"ceph-mon"}}

// cluster has Rook's and Ceph's images, and Rook's manifests in /work/examples.
var cluster = bed.Spec{
	Kind: bed.Cluster, Nodes: 1,
	Node: image.Image{Pods: []image.Pod{
		{Ref: "localhost/ceph/ceph:bed", Root: ceph},
		{
			Ref: "localhost/rook/ceph:bed", Component: "rook", Root: ceph,
			Files: []image.File{module.Program("cmd/rook", "/usr/local/bin/rook")}, Entrypoint: []string{"/usr/local/bin/rook"},
		},
	}},
	Files: []image.File{fixtures.File("rook", bed.WorkDir+"/rook"), module.File("deploy/examples", bed.WorkDir+"/examples")},
	// With these hints, v1.32.5's scheduler does not retry a pod when the one that repelled it is deleted.
	FeatureGates: map[string]bool{"SchedulerQueueingHints": false},
}

var (
	operator = kube.Pods{Namespace: "rook-ceph", Selector: "app=rook-ceph-operator"}
	monitor  = kube.Pods{Namespace: "rook-ceph", Selector: "app=rook-ceph-mon,!mon_canary"}
)

const kubectl = "kubectl --namespace rook-ceph "

const quorum = kubectl + `exec deployment/rook-ceph-mon-a --container mon -- \
  sh -c 'env -i ceph --admin-daemon /run/ceph/ceph-mon.a.asok mon_status || echo {}' | jq -r '"\(.state) of \(.quorum | length)"'`

var hasQuorum = scenario.Prints("the monitor's place in the quorum", quorum, "leader of 1")

const (
	smallCluster = "The cluster has one monitor, and no manager, storage or CSI. Rook and Ceph are not the report's versions."
	withoutHints = "On Kubernetes 1.32, the feature gate SchedulerQueueingHints is off: with it, the monitor stays Pending " +
		"for minutes after its canary has gone."
)
