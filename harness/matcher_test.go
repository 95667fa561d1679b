package harness

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

func TestPassExplainsTheStepThatFailed(t *testing.T) {
	failed := result.Result{Name: "x", Verdict: result.FixFailed, Message: "fix (reboot): not healthy", Steps: []result.Step{
		{Held: true, Evidence: "of the control"}, {Kind: result.Fix, Name: "reboot", Evidence: "0 of 2 pods {{are}} Ready"},
	}}
	if passed, err := Pass().Match(failed); passed || err != nil {
		t.Fatalf("got %v, %v", passed, err)
	}
	message := Pass().FailureMessage(failed)
	if !strings.Contains(message, "x is fix-failed\nfix (reboot): not healthy\nFAIL  expected the fix to cure it: reboot\n0 of 2 pods {{are}} Ready") || strings.Contains(message, "control") {
		t.Errorf("the message is %q", message)
	}
	if passed, err := Pass().Match(result.Result{Verdict: result.Proven, Accepted: true}); !passed || err != nil {
		t.Errorf("proven gives %v, %v", passed, err)
	}
}

func TestNotApplicableDoesNotPass(t *testing.T) {
	if passed, err := Pass().Match(result.Result{Verdict: result.NotApplicable, Accepted: true}); passed || err != nil {
		t.Errorf("got %v, %v", passed, err)
	}
}
