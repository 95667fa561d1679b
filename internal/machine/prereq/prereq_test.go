package prereq

import (
	"errors"
	"testing"
)

func TestNothingIsInstalledWhereTheUserForbidsIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv(noInstallVariable, "1")
	err := InstallBootstrap(t.Context(), func(note string) { t.Errorf("it began: %s", note) })
	if _, lacks := errors.AsType[*MissingError](err); !lacks {
		t.Errorf("got %v, want the command for the user to type", err)
	}
}
