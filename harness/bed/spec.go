// Package bed describes the disposable machines that a scenario runs on, and gives it their console.
package bed

import (
	"fmt"

	"github.com/kuberepro/kuberepro/harness/image"
)

// Kind is the sort of machines in a bed. It is also a label of the scenario.
type Kind string

const (
	// Hosts are Debian machines with systemd, sshd, sudo and polkit.
	Hosts Kind = "hosts"
	// API is one host, node1, on which systemd runs etcd and kube-apiserver. It has no kubelet, so no pod runs.
	API Kind = "api"
	// Cluster is a kind cluster: node1 is the control plane and the others are workers.
	Cluster Kind = "cluster"
	// Install is hosts on which a scenario installs Kubernetes, and a mirror that serves its programs and images.
	Install Kind = "install"
)

// Spec describes a bed. Every bed also has a console and a fenced network of its own.
type Spec struct {
	Kind  Kind
	Nodes int
	// Node and Console are added to those images. Their Name and From are filled in, unless From is given
	// for the console, which then names the Debian release to build it on.
	Node, Console image.Image
	// Mirror is added to the image of the mirror, which serves /srv/files and the pod images at mirror:5000.
	Mirror image.Image
	// Files are copied to the console when it starts, so a change to them needs no new image.
	Files []image.File
	// Logs are saved, besides the journals and the pods' logs, where a step fails.
	Logs []Log

	// Kubernetes is a version, for a bed that has one. Leave it empty, and --kubernetes chooses.
	Kubernetes string
	// ControllerManager adds kube-controller-manager to an API server.
	ControllerManager bool

	// OwnInit leaves a cluster of one node as kind has it just before kubeadm init, with /kind/kubeadm.conf written.
	OwnInit bool
	// OwnCNI leaves a cluster's pod network to the scenario, so its nodes start NotReady.
	OwnCNI bool
	// FeatureGates are set on every component of a cluster. SchedulerQueueingHints is left out where it no longer exists.
	FeatureGates map[string]bool
	// KubeadmPatches are merged into a cluster's kubeadm configuration. Each needs a kind and no apiVersion.
	KubeadmPatches []string
}

// NodeNames returns node1, node2 and so on.
func (s Spec) NodeNames() []string {
	var names []string
	for i := range s.Nodes {
		names = append(names, fmt.Sprint("node", i+1))
	}
	return names
}

// Log is what a script prints.
type Log struct {
	Name string // lower-case words joined by hyphens
	// Node is where Script runs. If it is empty, that is the console.
	Node, Script string
}

const (
	// MostNodes is the limit on Spec.Nodes.
	MostNodes = 9
	// User is the login on every node. It has sudo without a password.
	User = "deploy"
	// WorkDir is where commands run on the console. It holds inventory.ini and vars.yaml.
	WorkDir = "/work"
)
