// Package api is the bed of one host on which systemd runs etcd and the API server.
package api

import (
	"context"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/hosts"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// Kind is a host with more programs.
type Kind struct{ hosts.Kind }

var packages = &image.Image{
	Name: "api-packages", From: machines.HostPackages,
	Packages: []string{"etcd-server", "etcd-client"}, Parts: []string{"etcd-server"},
}

// Images adds the control plane to the host, and kubectl to the console.
func (Kind) Images(release *kubernetes.Release, console *image.Image) machines.Images {
	host := machines.HostImage
	files := []image.File{fixtures.File("images/api", "/etc")}
	for _, name := range []string{"kubeadm", "kube-apiserver", "kube-controller-manager"} {
		files = append(files, release.Program(name, machines.Bin))
	}
	return machines.Images{Console: machines.WithKubectl(release, console), Node: &image.Image{
		Name: "api", From: packages,
		Files:      append(files, host.Files...),
		Script:     host.Script + fixtures.Text("images/api.sh"),
		Entrypoint: host.Entrypoint,
	}}
}

// Traits says that the bed has a Kubernetes.
func (Kind) Traits(bed.Spec) machines.Traits {
	return machines.Traits{Kubernetes: true, Logs: machines.APILogs}
}

// Start gives the console its kubeconfig, and waits until objects can be created.
func (k Kind) Start(ctx context.Context, set *machines.Set, tags machines.Tags, connect func(context.Context) error) error {
	if err := k.Kind.Start(ctx, set, tags, connect); err != nil {
		return err
	}
	start, ready := "systemctl start kube-apiserver", "kubectl get --raw /readyz && kubectl get namespace default kube-system"
	if set.Spec.ControllerManager {
		start += " kube-controller-manager\nln -s ../kube-controller-manager.service /etc/systemd/system/multi-user.target.wants/"
		ready = "kubectl get serviceaccount default"
	}
	if _, err := set.Exec(ctx, "node1", start, ""); err != nil {
		return err
	}
	if err := machines.CopyKubeconfig(ctx, set, "super-admin.conf"); err != nil {
		return err
	}
	_, err := set.Exec(ctx, machines.Console, "until "+ready+"; do sleep 0.2; done", "")
	return err
}

// Rebooted gives the API server time to return.
func (Kind) Rebooted(ctx context.Context, set *machines.Set, _ string) error {
	return machines.AwaitAPIServer(ctx, set)
}
