package scenario

import (
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
)

func TestValidateRefusesWhatCouldNotFail(t *testing.T) {
	step, probe := Run("true"), Prints("x", "true", "")
	sound := func() Scenario {
		return Scenario{
			Name: "a-1", Title: "t", Report: "r", Cause: "c", Bed: bed.Spec{Kind: bed.Hosts, Nodes: 1},
			Trigger: step, Action: step, Symptom: Logged("x"), Health: Health{Means: "m", Probe: probe},
			Fixes: []Fix{{Name: "f", Source: Ours, Apply: step}},
		}
	}
	if err := sound().Validate(); err != nil {
		t.Fatal(err)
	}
	for says, spoil := range map[string]func(*Scenario){
		"lower-case":      func(s *Scenario) { s.Name = "../up" },
		"Bed.Nodes":       func(s *Scenario) { s.Bed.Nodes = 0 },
		"Trigger":         func(s *Scenario) { s.Trigger = nil },
		"Health":          func(s *Scenario) { s.Health.Probe = nil },
		"needs a signatu": func(s *Scenario) { s.Symptom = Symptom{} },
		"empty fragments": func(s *Scenario) { s.Symptom = Logged("") },
		"needs Alive":     func(s *Scenario) { s.Symptom = Symptom{State: probe, Lasts: time.Minute} },
		"needs Lasts":     func(s *Scenario) { s.Symptom = Symptom{State: probe, Alive: Journal("node1", "x")} },
		"Source":          func(s *Scenario) { s.Fixes[0].Source = "rumour" },
		"every non-fix":   func(s *Scenario) { s.NonFixes = []NonFix{{Name: "n"}} },
	} {
		s := sound()
		spoil(&s)
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error with %q", err, says)
		}
	}
}
