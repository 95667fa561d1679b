package internal

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

const module = "github.com/kuberepro/kuberepro/"

// layers lists the folders from top to bottom. A package imports only from its own folder and from lower layers.
var layers = [][]string{
	{"cmd", "e2e", "scripts", "internal"},
	{"scenarios"},
	{"harness"},
	{"internal/bisect", "internal/doctor", "internal/kubespray/try"},
	{"internal/runner"},
	{"internal/beds"},
	{"internal/proof"},
	{"internal/images", "internal/report"},
	// What reads and describes scenarios, and runs nothing.
	{"internal/catalog"},
	{"internal/kubespray"},
	{"internal/kubernetes", "internal/diagnose"},
	{"internal/store/outfolder", "internal/store/runstate"},
	{"internal/store/workspace"},
	{"internal/snapshot"},
	{"internal/machine", "fixtures"},
	{"internal/store/output", "internal/exit"},
	// The model.
	{"harness/result"},
	{"harness/scenario"},
	{"harness/bed"},
	{"harness/image"},
	// What the model itself needs.
	{"internal/console", "internal/machine/command"},
	{"internal/text", "internal/usage", "internal/version"},
}

// place returns the nearest folder above a package that is listed. A new folder in internal/ has none.
func place(t *testing.T, pkg string) (folder string, layer int) {
	for folder = pkg; folder != "." && (folder != "internal" || folder == pkg); folder = path.Dir(folder) {
		if layer = slices.IndexFunc(layers, func(folders []string) bool { return slices.Contains(folders, folder) }); layer >= 0 {
			return folder, layer
		}
	}
	t.Fatalf("%s is in no layer; move it into the package that uses it, or list it", pkg)
	return "", 0
}

func TestImportsRunOneWay(t *testing.T) {
	list := command.Command{Dir: "..", Args: []string{"go", "list", "-tags", "e2e,docker", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./..."}}
	listed, err := list.Output(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(listed) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		from, fromLayer := place(t, importer)
		for _, imported := range paths[1:] {
			if imported, ours := strings.CutPrefix(imported, module); ours {
				checked++
				if to, toLayer := place(t, imported); to != from && toLayer <= fromLayer {
					t.Errorf("%s imports %s, which is not beneath it", importer, imported)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("go list gave no imports of ours")
	}
}
