package report

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

func TestAPullRequestsSummaryStaysTextAndNamesNoFolder(t *testing.T) {
	r := result.Result{
		Name: "try", Verdict: result.FixFailed, Title: "a\n```\n@everyone", Caveats: []string{"another Ansible"},
		Inputs: []result.Input{{Role: "candidate", Component: "kubespray", Dir: "/home/me/tree", Commit: "abc123", Modified: true}},
		Steps:  []result.Step{{Kind: result.Fix, Name: "candidate", Message: "ansible_become_password=hunter2hunter2 is wrong"}},
	}
	summary := PullRequest(result.Run{Scenarios: []result.Result{r}})
	for text, want := range map[string]bool{
		"try: fix-failed\n\n````\n": true, "abc123, with uncommitted changes": true, "FAIL  expected the fix to cure it: candidate": true, "caveat: another Ansible": true,
		"/home/me": false, "hunter2": false,
	} {
		if strings.Contains(summary, text) != want {
			t.Errorf("having %q should be %v:\n%s", text, want, summary)
		}
	}
	r.Inputs[0].Role = "base"
	if summary := PullRequest(result.Run{Scenarios: []result.Result{r}}); summary != "" {
		t.Errorf("a run without a candidate has the summary:\n%s", summary)
	}
}
