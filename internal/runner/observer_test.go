package runner

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

func TestNeitherThePrinterNorTheCallerSeesASecret(t *testing.T) {
	var printed strings.Builder
	var told []string
	tell := func(step result.Step) { told = append(told, step.Name+step.Evidence) }
	o := observer{Progress: ui.New(&printed).Scenario("a", "", false), caller: Caller{Began: tell, Ended: tell}}
	const setting = `ansible_become_password=QQ7 "QQ7", QQ7`
	if _, err := ParseSettings([]string{setting}); err != nil {
		t.Fatal(err)
	}
	const pulling = "pulling from https://me:QQ7hunter2@registry with " + setting + ", my.sh"
	step := result.Step{Kind: result.Fix, Name: pulling, Evidence: pulling}
	o.Note(pulling)
	o.Began(step)
	o.Ended(step)
	if len(told) != 2 {
		t.Fatalf("the caller was told %q", told)
	}
	for _, shown := range append(told, printed.String()) {
		if strings.Contains(shown, "QQ7") || !strings.Contains(shown, "pulling from") {
			t.Errorf("got %s", shown)
		}
	}
}
