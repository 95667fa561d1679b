package beds

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestTheIdentityCoversTheScenariosThatWereLoaded(t *testing.T) {
	dir := t.TempDir()
	shell := func(script string) {
		t.Helper()
		if _, err := (command.Command{Dir: dir, Args: []string{"sh", "-ec", script}}).Output(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	digest := func(loadedAt time.Time) string {
		t.Helper()
		var all strings.Builder
		if err := (loadedFiles{&all, loadedAt}).addScenarios(os.DirFS(filepath.Join(dir, "catalog")), ".", nil, false); err != nil {
			t.Fatal(err)
		}
		return all.String()
	}
	shell(`mkdir -p catalog/own linked/files project/deep; touch catalog/own/scenario.yaml linked/scenario.yaml project/deep/scenario.yaml
ln -s ../linked ../project ../absent catalog/; ln -s .. catalog/loop`)
	later := time.Now().Add(time.Hour)
	for edit, counts := range map[string]bool{
		"echo x >>catalog/own/scenario.yaml":                     true,
		"echo x >>linked/scenario.yaml":                          true,
		"echo x >>linked/files/playbook.yml":                     true,
		"echo x >>project/deep/scenario.yaml":                    true,
		"echo x >>catalog/README.md":                             false,
		"mkdir linked/_artifacts; echo x >linked/_artifacts/log": false,
	} {
		before := digest(later)
		if shell(edit); (digest(later.Add(time.Minute)) != before) != counts {
			t.Errorf("%s: want a change: %v", edit, counts)
		}
	}
	if digest(time.Now().Add(-time.Hour)) == digest(later) {
		t.Error("a run that loaded a scenario before its edit has the identity of one that loaded it afterwards")
	}
}
