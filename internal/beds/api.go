package beds

import (
	"context"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
)

var apiPackages = &image.Image{
	Name: "api-packages", From: machinePackages,
	Packages: []string{"etcd-server", "etcd-client"}, Parts: []string{"etcd-server"},
}

// apiImage is a host on which systemd runs etcd and the API server.
func (r *release) apiImage() *image.Image {
	return &image.Image{
		Name: "api", From: apiPackages,
		Files: append([]image.File{
			fixtures.File("images/api", "/etc"),
			r.program("kubeadm", bin), r.program("kube-apiserver", bin), r.program("kube-controller-manager", bin),
		}, hostImage.Files...),
		Script:     hostImage.Script + fixtures.Text("images/api.sh") + fixtures.Text("images/quick-boot.sh"),
		Entrypoint: hostImage.Entrypoint,
	}
}

// awaitAPI gives the console its kubeconfig, and waits until objects can be created.
func (r *Running) awaitAPI(ctx context.Context) error {
	start, ready := "systemctl start kube-apiserver", "kubectl get --raw /readyz && kubectl get namespace default kube-system"
	if r.spec.ControllerManager {
		start, ready = start+" kube-controller-manager", "kubectl get serviceaccount default"
	}
	if _, err := r.exec(ctx, "node1", start, ""); err != nil {
		return err
	}
	if err := r.copyKubeconfig(ctx, "super-admin.conf"); err != nil {
		return err
	}
	_, err := r.exec(ctx, consoleMachine, "until "+ready+"; do sleep 0.2; done", "")
	return err
}
