package images

import (
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
)

// A new default Kubernetes would otherwise double the time that client-go takes to compile, and nothing would fail.
func TestHelmIsPinnedToTheLibrariesOfTheDefaultKubernetes(t *testing.T) {
	read := func(name string) pin {
		p, err := readPin(&image.Module{Name: name, Pins: fixtures.FS})
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	helm, kubernetes := read("helm"), read("kubernetes")
	if helm.Path != "helm.sh/helm/v3" || helm.library == "" || helm.library != kubernetes.library {
		t.Errorf("%s has %q, and Kubernetes %q", helm.Path, helm.library, kubernetes.library)
	}
	parsed, err := modfile.Parse("helm.mod", helm.mod, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, required := range parsed.Require {
		built := required.Mod
		for _, rule := range parsed.Replace {
			if rule.Old.Path == built.Path {
				built = rule.New
			}
		}
		if required.Indirect && !strings.Contains(string(kubernetes.sum), built.Path+" "+built.Version+" h1:") {
			t.Errorf("Kubernetes is not built with %s", built)
		}
	}
}
