package harness

import (
	"path/filepath"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// onWrite calls itself for whatever is printed.
type onWrite func()

func (do onWrite) Write(p []byte) (int, error) {
	do()
	return len(p), nil
}

func TestProveWaitsForItsFolder(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // without the docker command, it is skipped
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(t.TempDir(), "none"))
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	unlock, err := output.Lock("_artifacts")
	if err != nil {
		t.Fatal(err)
	}
	waited := false
	r := Prove(t.Context(), scenario.Scenario{Name: "a"}, Options{Progress: onWrite(func() {
		waited = true
		unlock()
	})})
	if !waited || r.Verdict != result.Skipped {
		t.Errorf("waited %v, and got %s: %s", waited, r.Verdict, r.Message)
	}
}
