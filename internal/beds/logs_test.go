package beds

import (
	"testing"
	"testing/fstest"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// Any other file would outlive its run in the --out folder, and be missing from the site.
func TestEveryKindsLogsAreKnownAsEvidence(t *testing.T) {
	for kind := range kinds {
		spec := bed.Spec{Kind: kind, Nodes: 2}
		files := []string{proof.TranscriptFile}
		for _, machine := range (&Lab{}).newRunning("bed", nil, spec, nil).set.All() {
			files = append(files, machine+"-boot.log")
		}
		for _, log := range Traits(spec).Logs {
			files = append(files, log.Name+".log")
		}
		for _, file := range files {
			if name := "s/failure/" + file; !output.IsEvidence(fstest.MapFS{name: {}}, name) {
				t.Errorf("%s of a %s bed is not", file, kind)
			}
		}
	}
}
