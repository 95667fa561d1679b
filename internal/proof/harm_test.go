package proof

import (
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func allowing(rule scenario.Rule, only string) func(*scenario.Scenario) {
	return func(s *scenario.Scenario) {
		s.Allows = []scenario.Allowance{{Rule: rule, Only: only, Why: "it is a copy"}}
	}
}

func withAllow(o Options, rule scenario.Rule) Options {
	o.Allow = []scenario.Rule{rule}
	return o
}

func TestTheStandingRulesHoldInAScenarioWithoutKeeps(t *testing.T) {
	wipes, data := userScript("cure; wipe"), []string{"data"}
	checkVerdicts(t, logged, []verdictCase{
		{name: "a loss", options: wipes, want: result.FixFailed, says: "a standing rule is broken: data (the ledger is gone)", broke: data},
		{name: "a loss without a cure", options: userScript("wipe"), want: result.FixFailed, says: "still shows", broke: data},
		{name: "a loss by a script that fails", options: userScript("wipe; fail"), want: result.FixFailed, says: "the ledger is gone", broke: data},
		{name: "a candidate's loss", options: patched("/mended-but-burns-the-ledger"), want: result.FixFailed, says: "the ledger is gone", broke: []string{"data", "data"}},
		{name: "a bad fix is refused by it", change: badFixIs("cure; wipe"), options: full, want: result.Proven, says: "refused, since a standing rule", broke: data},
		{name: "the scenario allows it", change: allowing(scenario.Data, "ledger"), options: wipes, want: result.Proven, says: "the ledger is gone. The scenario allows it: it is a copy."},
		{name: "it allows another thing", change: allowing(scenario.Data, "diary"), options: wipes, want: result.FixFailed, broke: data},
		{name: "it allows another rule", change: allowing(scenario.Access, "ledger"), options: wipes, want: result.FixFailed, broke: data},
		{name: "the user allows it", options: withAllow(wipes, scenario.Data), want: result.Proven, says: "these standing rules hold: access, verification"},
		{name: "the user's exception stands beside any verdict", options: withAllow(Options{}, scenario.Access), want: result.Proven, says: "With --allow access"},
		{name: "a server that restarts is waited for", options: userScript("cure; deafen 30s"), want: result.Proven},
		{name: "a loss behind a restart", options: userScript("cure; wipe; deafen 30s"), want: result.FixFailed, broke: data},
		{name: "a server that stays away", options: userScript("cure; deafen 1h"), want: result.Error, says: "the store: it does not answer"},
	})
}

func TestACureMustOutlastAReboot(t *testing.T) {
	const fleeting = "cure; in-memory; write node1 /run/x"
	temporary := userScript(fleeting)
	temporary.Own.Temporary = true
	shipped := func(s *scenario.Scenario) { s.Fixes = []scenario.Fix{fix(fleeting)} }
	for name, base := range map[string]func() scenario.Scenario{"logged": logged, "stuck": stuck} {
		t.Run(name, func(t *testing.T) {
			checkVerdicts(t, base, []verdictCase{
				{name: "it lasts", options: userScript("cure; write node1 /etc/x"), want: result.Proven, says: "healthy again after a reboot of node1"},
				{name: "it does not", options: userScript(fleeting), want: result.FixFailed, says: "does not outlast a reboot of node1", broke: []string{"reboot"}},
				{name: "it hides no full disk", options: userScript("cure; fill; write node1 /etc/x"), want: result.FixFailed, broke: []string{"room on a disk"}},
				{name: "it is not meant to", options: temporary, want: result.Proven, says: "With --temporary"},
				{name: "a shipped fix", change: shipped, want: result.Proven},
				{name: "a shipped fix under --full", change: shipped, options: full, want: result.FixFailed, broke: []string{"reboot"}},
				{name: "a temporary one under --full", change: func(s *scenario.Scenario) { shipped(s); s.Fixes[0].Temporary = true }, options: full, want: result.Proven},
				{name: "no reboot leaves the bed healthy", change: func(s *scenario.Scenario) { s.Setup = scenario.Run("fragile") }, options: userScript(fleeting),
					want: result.Proven, says: "Whether the cure outlasts a reboot is not known"},
			})
		})
	}
}

func TestAFixListsItsChangesAndRebootsOnlyForANodes(t *testing.T) {
	l, s := &lab{}, logged()
	s.Action = scenario.Run("deploy; write node1 /etc/deployed")
	r := prove(t, l, s, userScript("cure; write console /work/vars.yaml"))
	want := []result.Change{{Where: "console", What: "/work/vars.yaml", How: "added", Diff: "@@ -0,0 +1 @@\n+new\n"}}
	if got := r.Steps[len(r.Steps)-1].Changes; !slices.Equal(got, want) || l.machines["failure"].rebootsAsked > 0 {
		t.Errorf("got %+v after %d reboots", got, l.machines["failure"].rebootsAsked)
	}
}
