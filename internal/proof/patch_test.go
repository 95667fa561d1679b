package proof

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/source"
)

// wrongResult is a patch's scenario: the action succeeds, and only the check shows the fault.
func wrongResult() scenario.Scenario {
	s := logged()
	s.Report, s.Fixes, s.NonFixes, s.Health.Within = "", nil, nil, 0
	s.Action, s.Symptom = scenario.Run("deploy carelessly"), scenario.Symptom{Unhealthy: true}
	s.Components = []scenario.Component{{Name: "program", Required: true, Use: func(s scenario.Scenario, _ string) (scenario.Scenario, error) { return s, nil }}}
	return s
}

func patched(tree string) Options {
	return Options{Base: source.Set{"program": {Dir: "/base"}}, Candidate: source.Set{"program": {Dir: tree}}}
}

func inTheDefaults(s *scenario.Scenario) { s.Setup, s.Trigger = s.Trigger, nil }

// asksForTheTriggersValue has a check that no bed without the trigger can pass.
func asksForTheTriggersValue(s *scenario.Scenario) {
	s.Trigger = scenario.Steps(s.Trigger, scenario.Run("store value"))
	s.Health.Probe = scenario.All(s.Health.Probe, scenario.Prints("value", "data", "value"))
	s.Health.MayNeedTrigger = true
}

func TestVerdictsWhereNoFaultIsKnown(t *testing.T) {
	sound := func() scenario.Scenario {
		s := wrongResult()
		s.Trigger, s.BadFixes, s.NoFault = nil, nil, true
		return s
	}
	faulty := func(s *scenario.Scenario) { s.Setup = scenario.Steps(scenario.Run("break")) }
	harmful := Options{Own: OwnFix{Script: &Script{Name: "mine", Text: "break", Limit: time.Minute}}}
	checkVerdicts(t, sound, []verdictCase{
		{name: "it works", want: result.Proven},
		{name: "it does not", change: faulty, want: result.ControlFailed, says: wantedQuestion},
		{name: "the user's change breaks it", options: harmful, want: result.ControlFailed, says: "with mine"},
		{name: "a candidate works too", options: patched("/same"), want: result.Proven},
		{name: "a candidate does not", options: patched("/mended-but-throws"), want: result.FixFailed, says: "no such attribute"},
	})
}

func TestVerdictsOnAPatch(t *testing.T) {
	checkVerdicts(t, wrongResult, []verdictCase{
		{name: "it cures", options: patched("/mended"), want: result.Proven, says: "not healthy: state"},
		{name: "it changes nothing", options: patched("/same"), want: result.FixFailed, says: wantedQuestion},
		{name: "the base is sound", options: Options{Base: patched("/mended").Candidate, Candidate: patched("/mended").Candidate}, want: result.Mended},
		{name: "it harms the others", options: patched("/mended-but-throws"), want: result.FixFailed, says: "no such attribute"},
		{
			name: "the base's action fails", change: func(s *scenario.Scenario) { s.Action = scenario.Run("deploy") },
			options: patched("/mended"), want: result.Proven, says: "the action failed: fatal: disk on fire",
		},
		{
			name: "a slow cure gets its time", change: func(s *scenario.Scenario) { s.Health.Within, s.Symptom.Lasts = within, within },
			options: Options{Own: OwnFix{Script: &Script{Text: "cure 30s", Limit: time.Minute}}}, want: result.Proven,
		},
		{name: "a fault in the defaults", change: inTheDefaults, options: patched("/mended"), want: result.Proven},
		{name: "a fault in the defaults stays", change: inTheDefaults, options: patched("/same"), want: result.FixFailed, says: "with the defaults"},
		{name: "the check needs the trigger", change: asksForTheTriggersValue, options: patched("/mended"), want: result.Proven, says: "the check needs the trigger"},
		{name: "that excuses no failed action", change: asksForTheTriggersValue, options: patched("/mended-but-throws"), want: result.FixFailed, says: "no such attribute"},
		{name: "nor a bed with the trigger", change: asksForTheTriggersValue, options: patched("/same"), want: result.FixFailed},
		{
			name: "nor is it excused unasked", options: patched("/mended"), want: result.ControlFailed,
			change: func(s *scenario.Scenario) { asksForTheTriggersValue(s); s.Health.MayNeedTrigger = false },
		},
		{
			name: "nor for a candidate, if the base's control passed it", options: patched("/mended-but-wipes"), want: result.FixFailed, says: "without the trigger): " + wantedQuestion,
			change: func(s *scenario.Scenario) {
				s.Setup, s.Health.MayNeedTrigger = scenario.Run("store value"), true
				// The candidate wipes the value, which only a bed with the trigger gets back.
				s.Action = scenario.Steps(s.Action, func(ctx context.Context, b *bed.Bed) error {
					if journal, err := b.Run(ctx, "journal"); err != nil || journal == "" {
						return err
					}
					return scenario.Run("store value")(ctx, b)
				})
				s.Trigger = scenario.Run("break; complain")
				s.Health.Probe = scenario.All(s.Health.Probe, scenario.Prints("value", "data", "value"))
			},
		},
	})
}

func TestAFaultInTheDefaultsHasNoControl(t *testing.T) {
	s, l := wrongResult(), &lab{}
	inTheDefaults(&s)
	if r := prove(t, l, s, patched("/mended")); len(r.Steps) != 2 || len(l.machines) != 2 {
		t.Errorf("%d beds for the steps %v", len(l.machines), r.Steps)
	}
}

func TestAnExcusedCheckIsSaidBesideTheVerdict(t *testing.T) {
	s := wrongResult()
	if r := prove(t, &lab{}, s, patched("/mended")); len(r.Caveats) != 0 {
		t.Errorf("a check that holds in the control has the caveats %q", r.Caveats)
	}
	asksForTheTriggersValue(&s)
	if r := prove(t, &lab{}, s, patched("/mended")); len(r.Caveats) != 1 {
		t.Errorf("the caveats are %q", r.Caveats)
	}
}

func TestClassifyCallsOnlyTheScenariosOwnSymptomBroken(t *testing.T) {
	failing := func(s scenario.Scenario) scenario.Scenario {
		s.Action = scenario.Run("fail otherwise")
		return s
	}
	for name, c := range map[string]struct {
		s    scenario.Scenario
		tree string
		want result.Verdict
	}{
		"broken":                           {logged(), "/base", result.Proven},
		"healthy":                          {logged(), "/mended", result.Mended},
		"another failure":                  {failing(logged()), "/base", result.NotReproduced},
		"a wrong result":                   {wrongResult(), "/base", result.Proven},
		"another failure, with no message": {failing(wrongResult()), "/base", result.ControlFailed},
	} {
		synctest.Test(t, func(t *testing.T) {
			if r := Classify(t.Context(), &lab{}, c.s, Options{Base: patched(c.tree).Candidate}, nobody{}); r.Verdict != c.want {
				t.Errorf("%s: got %s (%s), want %s", name, r.Verdict, r.Message, c.want)
			}
		})
	}
}
