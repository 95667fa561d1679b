package scenarios

import (
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/kube"
	"github.com/kuberepro/kuberepro/internal/beds/kubernetes"
)

// A difference in a tag or a stamp breaks nothing, but costs every new machine minutes of compiling.
func TestHelmIsCompiledOnceAndSharesKubernetesLibraries(t *testing.T) {
	exported, compared := kube.Helm.Module, 0
	for _, s := range Catalog() {
		for _, file := range s.Bed.Console.Files {
			if m := file.Module; m != nil && m.Name == exported.Name {
				if compared++; !slices.Equal(m.Tags, exported.Tags) || !slices.Equal(m.Stamp, exported.Stamp) {
					t.Errorf("%s builds Helm with %q and %q, and kube.Helm with %q and %q", s.Name, m.Tags, m.Stamp, exported.Tags, exported.Stamp)
				}
			}
		}
	}
	if compared == 0 {
		t.Error("no scenario's console has Helm")
	}
	const shapesTheLibraries = "notest"
	ofKubernetes := kubernetes.Of(bed.Spec{}).Program("kubectl", "/").Module.Tags
	if slices.Contains(exported.Tags, shapesTheLibraries) != slices.Contains(ofKubernetes, shapesTheLibraries) {
		t.Errorf("Helm has the tags %q and Kubernetes %q, which must agree on %s", exported.Tags, ofKubernetes, shapesTheLibraries)
	}
}
