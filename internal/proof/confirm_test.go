package proof

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// The simulated deploy prints "on fire" only on a broken bed, and "fail X" prints X on any.
func confirmedBy(name, script, leadsTo string) scenario.Scenario {
	s := logged()
	s.Name, s.Diagnosis = name, scenario.Diagnosis{LeadsTo: []string{leadsTo}, Confirm: scenario.Confirm{Node: "node1", Run: script, Shows: "on fire"}}
	return s
}

func TestAConfirmScriptIsProven(t *testing.T) {
	sound := confirmedBy("fire", "deploy", "smoke")
	beside := func(other scenario.Scenario) Options {
		return Options{Diagnosis: true, Catalog: []scenario.Scenario{sound, other}}
	}
	leavesTheCause := confirmedBy("fire", "data", "smoke")
	leavesTheCause.Action = scenario.Run("store on fire; deploy")
	askedEarly := leavesTheCause
	askedEarly.Diagnosis.Confirm.BeforeAction = true
	cures, idle := confirmedBy("fire", "cure 1s; deploy", "smoke"), confirmedBy("fire", "cure 1s; deploy", "smoke")
	cures.Action = scenario.Run("sleep 2s; deploy")
	idle.Fixes = []scenario.Fix{fix("sleep 2s")}
	mute := confirmedBy("fire", "nothing", "smoke")
	for name, c := range map[string]struct {
		scenario scenario.Scenario
		options  Options
		verdict  result.Verdict
		says     string
	}{
		"sound":                       {sound, beside(confirmedBy("flood", "nothing", "smoke")), result.Proven, ""},
		"never shows":                 {mute, Options{Full: true}, result.NotReproduced, `does not print "on fire"`},
		"always shows":                {confirmedBy("fire", "fail on fire", "smoke"), Options{Diagnosis: true}, result.ControlFailed, "without the trigger too"},
		"hangs":                       {confirmedBy("fire", "hang", "smoke"), Options{Diagnosis: true}, result.Error, "no answer"},
		"a look-alike's shows":        {sound, beside(confirmedBy("flood", "deploy", "smoke")), result.NotReproduced, "of flood"},
		"an unrelated one's shows":    {sound, beside(confirmedBy("flood", "deploy", "damp")), result.Proven, ""},
		"the action leaves the cause": {leavesTheCause, Options{Diagnosis: true}, result.ControlFailed, "without the trigger too"},
		"asked before the action":     {askedEarly, Options{Diagnosis: true}, result.Proven, ""},
		"it cures, under a fix that does nothing": {idle, Options{Diagnosis: true}, result.FixFailed, "the symptom still shows"},
		"it cures":                      {cures, Options{Diagnosis: true}, result.NotReproduced, "does not only read: the failure is gone"},
		"it destroys":                   {guarded(confirmedBy("fire", "store other; deploy", "smoke")), Options{Diagnosis: true}, result.NotReproduced, "does not only read: something was lost"},
		"a look-alike's cures":          {sound, beside(confirmedBy("flood", "cure", "smoke")), result.NotReproduced, "does not only read"},
		"it writes":                     {confirmedBy("fire", "write node1 /etc/x; deploy", "smoke"), Options{Diagnosis: true}, result.ControlFailed, "does not only read: node1: added /etc/x"},
		"not asked for":                 {mute, Options{}, result.Proven, ""},
		"not held against a user's fix": {mute, Options{Diagnosis: true, Own: OwnFix{Settings: []Setting{{Name: "a", Value: "b"}}}}, result.Proven, ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := Prove(t.Context(), &lab{}, c.scenario, c.options, nobody{})
				if r.Verdict != c.verdict || !strings.Contains(r.Message, c.says) {
					t.Errorf("got %s (%s), want %s (%s)", r.Verdict, r.Message, c.verdict, c.says)
				}
			})
		})
	}
}

func TestDiagnosisSavesTheLogsOfBedsThatHeld(t *testing.T) {
	for _, asked := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			l := &lab{}
			Prove(t.Context(), l, logged(), Options{Diagnosis: asked}, nobody{})
			if l.machines["control"].logsSaved != asked || l.machines["failure"].logsSaved != asked {
				t.Errorf("logs must be saved only when asked for, which was %t", asked)
			}
		})
	}
}
