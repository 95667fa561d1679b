package scenario

import (
	"errors"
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
	for path, spoil := range map[string]func(*Scenario){
		"name":                  func(s *Scenario) { s.Name = "../up" },
		"project":               func(s *Scenario) { s.Project = "a|b" },
		"bed.nodes":             func(s *Scenario) { s.Bed.Nodes = 0 },
		"bed":                   func(s *Scenario) { s.Bed.OwnCNI = true },
		"bed.controllerManager": func(s *Scenario) { s.Bed.ControllerManager = true },
		"trigger":               func(s *Scenario) { s.Trigger = nil },
		"health.all":            func(s *Scenario) { s.Health.Probe = nil },
		"health.within":         func(s *Scenario) { s.Health.Within = time.Hour },
		"symptom":               func(s *Scenario) { s.Symptom = Logged("") },
		"symptom.failsWith":     func(s *Scenario) { s.Symptom.FailsWith = "x" },
		"symptom.state":         func(s *Scenario) { s.Symptom = Symptom{State: probe, Lasts: time.Minute} },
		"symptom.alive":         func(s *Scenario) { s.Symptom = Symptom{State: probe, Alive: Journal("node1", "x")} },
		"fixes.0.source":        func(s *Scenario) { s.Fixes[0].Source = "rumour" },
		"nonFixes.0.apply":      func(s *Scenario) { s.NonFixes = []NonFix{{Name: "n"}} },
		"nonFixes.0.symptom": func(s *Scenario) {
			s.NonFixes = []NonFix{{Name: "n", Apply: step, Symptom: Symptom{Lasts: time.Second}}}
		},
		"badFixes.0.why":  func(s *Scenario) { s.BadFixes = []BadFix{{Name: "f", Apply: step}} },
		"checkout.mended": func(s *Scenario) { s.Checkout.Mended = "abcdef1" },
	} {
		s := sound()
		spoil(&s)
		if problem, _ := errors.AsType[Problem](s.Validate()); problem.Path != path || len(s.Problems()) != 1 {
			t.Errorf("got %v, want one problem, at %s", s.Problems(), path)
		}
	}
}
