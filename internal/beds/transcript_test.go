package beds

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/proof"
)

func TestEvidenceHoldsNoScriptAndNoValueThatProvesSecretLater(t *testing.T) {
	dir := t.TempDir()
	var recorded transcript
	if err := recorded.open(dir); err != nil {
		t.Fatal(err)
	}
	recorded.record("cat motd", "", console.Ran{Printed: "welcome Kx81early\n"}, nil)
	saveErr := recorded.saveLog("node1-journal.log", "welcome Kx81early\n")
	recorded.record("cat >fix", "#!/bin/bash\nDB_PASSWORD=Kx81inScript ./private-tool\n", console.Ran{}, nil)
	recorded.record("./fix", "", console.Ran{Printed: "refused Kx81inScript\n"}, nil)
	recorded.record("cat manifest", "", console.Ran{Printed: "kind: Secret\nstringData:\n  admin: Kx81early\n"}, nil)
	if err := errors.Join(saveErr, recorded.close()); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{proof.TranscriptFile, "node1-journal.log"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if text := string(content); strings.Contains(text, "Kx81") || strings.Contains(text, "private-tool") || !strings.Contains(text, "welcome [redacted]") {
			t.Errorf("%s holds %s (%v)", name, text, err)
		}
	}
}
