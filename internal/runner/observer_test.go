package runner

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

func TestASettingsPasswordIsNeverShown(t *testing.T) {
	var printed strings.Builder
	began := make(chan result.Step, 1)
	settings := []proof.Setting{{Name: "user", Value: "core"}, {Name: "ansible_become_password", Value: `QQ "QQ", QQ`}}
	o := observer{Progress: ui.New(&printed).Scenario("a", "", false), began: began, settings: settings}
	step := result.Step{Kind: result.Fix, Name: `user=core, ansible_become_password=QQ "QQ", QQ, my.sh`}
	o.Note("pulling from https://me:QQ@registry")
	o.Began(step)
	o.Ended(step)
	r := o.withoutSecrets(result.Result{Message: step.Name, Steps: []result.Step{step}})
	for _, shown := range []string{printed.String(), (<-began).Name, r.Message, r.Steps[0].Name} {
		if strings.Contains(shown, "QQ") || !strings.Contains(shown, "user=core, ansible_become_password=[redacted], my.sh") {
			t.Errorf("got %s", shown)
		}
	}
}
