package scenarios

import (
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// A difference in this tag breaks nothing, but costs every new machine minutes of compiling.
func TestHelmSharesKubernetesLibraries(t *testing.T) {
	const shapesTheLibraries = "notest"
	ofKubernetes, compared := kubernetes.Of(bed.Spec{}).Program("kubectl", "/").Module.Tags, 0
	for _, s := range Catalog() {
		for _, file := range s.Bed.Console.Files {
			if m := file.Module; m != nil && m.Name == "helm" {
				if compared++; slices.Contains(m.Tags, shapesTheLibraries) != slices.Contains(ofKubernetes, shapesTheLibraries) {
					t.Errorf("%s builds Helm with the tags %q and Kubernetes with %q, which must agree on %s", s.Name, m.Tags, ofKubernetes, shapesTheLibraries)
				}
			}
		}
	}
	if compared == 0 {
		t.Error("no scenario's console has Helm")
	}
}
