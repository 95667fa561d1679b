//go:build docker

package images

import (
	"go/version"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// From a pin's go line, doctor, the builds and the workflows know which Go it needs. This asks the module proxy.
func TestEachPinAsksForTheGoThatItsModuleNeeds(t *testing.T) {
	names, err := fs.Glob(fixtures.FS, "pins/*.mod")
	if err != nil || len(names) == 0 {
		t.Fatalf("no pins: %v", err)
	}
	for _, name := range names {
		p, err := readPin(&image.Module{Name: strings.TrimSuffix(path.Base(name), ".mod"), Pins: fixtures.FS})
		if err != nil {
			t.Fatal(err)
		}
		needed, err := command.Command{Dir: t.TempDir(), Args: []string{"go", "list", "-m", "-f", "go{{.GoVersion}}", p.String()}}.Output(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		asked := "go" + p.goLine
		if asked == version.Lang(asked) {
			asked += ".0" // the first release of that series
		}
		if needed = strings.TrimSpace(needed); version.Compare(asked, needed) < 0 {
			t.Errorf("%s asks for %s, and %s needs %s", name, asked, p.Version, needed)
		}
	}
}
