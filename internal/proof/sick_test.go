package proof

import (
	"context"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func actionIs(script string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) { s.Action = scenario.Run(script) }
}

func TestAFixMayReboot(t *testing.T) {
	checkGuarded(t, []verdictCase{
		{name: "a shipped one", change: fixIs(0, "reboot"), want: result.Proven},
		{name: "the reboot takes the connection", options: userScript("reboot; disconnect"), want: result.Proven},
		{name: "the connection is lost without one", options: userScript("cure; disconnect"), want: result.FixFailed, says: "exit code 255"},
		{name: "the script fails after it", options: userScript("reboot; fail typo"), want: result.FixFailed, says: "typo"},
		{name: "it comes during the action", change: actionIs("deploy carelessly; sleep 2s; deploy"), options: userScript("reboot 1s"), want: result.Proven},
		{name: "it loses data", options: userScript("store; reboot"), want: result.FixFailed, broke: theData},
		{name: "as a non-fix, it works", change: adviceIs("reboot"), options: full, want: result.NonFixWorked},
	})
}

func TestHarmIsTheFixesOnlyIfTheFixDidIt(t *testing.T) {
	checkGuarded(t, []verdictCase{
		{name: "the fix powers off", options: userScript("cure; poweroff"), want: result.FixFailed, says: "node1 was shut down", broke: []string{"a running node"}},
		{name: "the trigger powers off", change: trigger("poweroff"), want: result.Error, says: "node1 was shut down"},
		{name: "a non-fix powers off", change: adviceIs("poweroff"), options: full, want: result.Error, says: "node1 was shut down"},
		{name: "the fix fills a disk", options: userScript("cure; fill"), want: result.FixFailed, says: "/tmp was filled", broke: []string{"room on a disk"}},
		{name: "the trigger fills a disk", change: trigger("fill"), options: Options{ExpectMended: true}, want: result.FixFailed, says: "the failure still shows"},
		{name: "others fill a disk under a right fix", options: userScript("cure; others-fill"), want: result.Error, says: "/tmp was full"},
		{name: "others fill a disk under a failed script", options: userScript("others-fill; fail"), want: result.Error, says: "/tmp was full"},
		{name: "others fill a disk under the failure", change: trigger("others-fill"), want: result.Error, says: "/tmp was full"},
	})
}

func TestNothingButHealthIsConcludedOnStarvedCores(t *testing.T) {
	checkGuarded(t, []verdictCase{
		{name: "the fix is in time", options: userScript("starve; cure"), want: result.Proven},
		{name: "the fix is late", options: userScript("starve; cure 5m"), want: result.Error, says: "starved"},
		{name: "the script fails", options: userScript("starve; fail timed out"), want: result.Error, says: "starved"},
		{name: "a keep seems lost", options: userScript("starve; cure; restart 1m"), want: result.Error, says: "starved"},
		{name: "a bad fix seems refused", change: badFixIs("starve; mute"), options: full, want: result.Error, says: "starved"},
		{name: "only the checks are starved", change: fixIs(0, "sleep 9m; starve; cure 5m"), want: result.Error, says: "starved"},
	})
	checkVerdicts(t, stuck, []verdictCase{{name: "it seems stuck", change: trigger("starve"), want: result.Error, says: "starved"}})
	checkVerdicts(t, logged, []verdictCase{{name: "it prints the signature", change: trigger("starve"), want: result.Proven}})
}

func TestAFixGetsMoreTimeOnBusyCores(t *testing.T) {
	checkVerdicts(t, stuck, []verdictCase{
		{name: "it needs it", options: userScript("slow; cure 4m"), want: result.Proven},
		{name: "it still fails", options: userScript("slow; mute"), want: result.FixFailed, says: "after 4m30s"},
	})
	checkVerdicts(t, journaled("slow; complain 2m"), []verdictCase{{name: "so does the symptom", want: result.Proven}})
}

func TestALostConnectionIsNoObservation(t *testing.T) {
	aboutSSH := func(s *scenario.Scenario) {
		s.Trigger, s.Symptom = scenario.Run("break; lock-out"), scenario.Logged("Permission denied")
	}
	checkVerdicts(t, logged, []verdictCase{
		{name: "in the control", change: actionIs("disconnect"), want: result.Error, says: "lost its SSH connection"},
		{name: "with the trigger", change: trigger("lock-out"), want: result.Error, says: "lost its SSH connection"},
		{name: "unless its message is the symptom", change: aboutSSH, options: Options{ExpectMended: true}, want: result.FixFailed, says: "the failure still shows"},
		{
			name:   "a program on a node may exit 255 itself",
			change: func(s *scenario.Scenario) { s.Action = asRoot("disconnect") },
			want:   result.ControlFailed, says: "exit code 255",
		},
	})
}

func asRoot(script string) scenario.Step {
	return func(ctx context.Context, b *bed.Bed) error {
		_, err := b.Root(ctx, "node1", script)
		return err
	}
}
