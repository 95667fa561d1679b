// Package kubernetes holds the reports about Kubernetes itself, and about what add-ons leave in it.
package kubernetes

import (
	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

// files puts the manifests in /work/manifests.
var files = []image.File{fixtures.File("kubernetes", bed.WorkDir+"/manifests")}

var withControllers = bed.Spec{Kind: bed.API, Nodes: 1, ControllerManager: true, Files: files}
