package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// A name becomes a folder and a label.
var validName = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

const (
	longestName = 60
	mostNodes   = 9
)

// CheckName says why a scenario cannot have this name, if it cannot.
func CheckName(name string) error {
	if !validName.MatchString(name) || len(name) > longestName {
		return fmt.Errorf("the name %q is not lower-case words joined by hyphens, of at most %d characters", name, longestName)
	}
	return nil
}

// Validate lists what a scenario lacks for a proof to mean anything.
func (s Scenario) Validate() error {
	problems := []error{CheckName(s.Name), s.Symptom.validate(), s.Kubernetes.validate()}
	need := func(ok bool, what string) {
		if !ok {
			problems = append(problems, errors.New("it needs "+what))
		}
	}
	// A patch may have no report, cure a fault of the defaults, and be the only fix.
	ofAPatch := len(s.Needs()) > 0
	need(s.Title != "" && (s.Report != "" || ofAPatch) && s.Cause != "", "a Title, a Report and a Cause")
	need(slices.Contains([]bed.Kind{bed.Hosts, bed.API, bed.Cluster, bed.Install}, s.Bed.Kind), "a Bed.Kind")
	need(s.Bed.Nodes == 1 || s.Bed.Kind != bed.API && !s.Bed.OwnInit, "exactly one node for an API server, or with OwnInit")
	need(s.Bed.Nodes >= 1 && s.Bed.Nodes <= mostNodes, fmt.Sprintf("from 1 to %d Bed.Nodes", mostNodes))
	need((s.Trigger != nil || ofAPatch) && s.Action != nil, "a Trigger and an Action")
	need(s.Health.Probe != nil && s.Health.Means != "", "a Health with a Probe and what it Means")
	need(len(s.Fixes) > 0 || ofAPatch, "a fix")
	need(!s.NoFault || s.Symptom.Unhealthy && s.Trigger == nil && len(s.Fixes)+len(s.NonFixes)+len(s.BadFixes) == 0,
		"an Unhealthy symptom, and neither a Trigger nor fixes, since it has no fault")
	need(!s.Symptom.Unhealthy || s.Symptom.Lasts >= s.Health.Within, "a symptom that Lasts as long as health may take")
	for _, fix := range s.Fixes {
		sourced := slices.Contains([]Source{Confirmed, Suggested, Ours}, fix.Source)
		need(fix.Name != "" && fix.Apply != nil && sourced, "a Name, a Source and an Apply in every fix")
	}
	for _, advice := range s.NonFixes {
		need(advice.Name != "" && advice.Apply != nil, "a Name and an Apply in every non-fix")
		if advice.Symptom.Stated() {
			problems = append(problems, advice.Symptom.validate())
		}
	}
	for _, bad := range s.BadFixes {
		need(bad.Name != "" && bad.Why != "" && bad.Apply != nil, "a Name, a Why and an Apply in every bad fix")
	}
	for i, keep := range s.Keeps {
		first := slices.IndexFunc(s.Keeps, func(other Keep) bool { return other.What == keep.What })
		need(keep.What != "" && keep.Probe != nil && first == i, "a Probe and a What of its own in every keep")
	}
	if fresh := s.Health.Fresh; fresh.Do != nil || fresh.Probe != nil || fresh.Means != "" {
		need(fresh.Do != nil && fresh.Means != "", "a Do and what it Means in the fresh work")
	}
	need((s.Diagnosis.Confirm.Run == "") == (s.Diagnosis.Confirm.Shows == ""), "both a Run and what it Shows in Confirm")
	for _, log := range s.Bed.Logs {
		problems = append(problems, CheckName(log.Name))
	}
	if err := errors.Join(problems...); err != nil {
		return fmt.Errorf("scenario %s is incomplete:\n%w", s.Name, err)
	}
	return nil
}

// Stated reports whether any part of the symptom is set.
func (s Symptom) Stated() bool {
	return len(s.Signature.Line)+len(s.Signature.Absent) > 0 || s.In != nil || s.State != nil || s.Alive != nil || s.Lasts != 0 || s.Unhealthy
}

func (s Symptom) validate() error {
	switch {
	case s.Unhealthy:
		if (Symptom{Signature: s.Signature, In: s.In, State: s.State, Alive: s.Alive}).Stated() {
			return errors.New("an Unhealthy symptom has no other part than Lasts")
		}
	case len(s.Signature.Line) == 0 && (s.State == nil || s.In != nil), slices.Contains(s.Signature.Line, ""):
		return errors.New("a symptom needs a signature without empty fragments, or only a stuck State")
	case s.State != nil && s.Alive == nil:
		return errors.New("a stuck symptom needs Alive, or a dead program would pass for a stuck one")
	case s.Alive != nil && s.Lasts <= 0:
		return errors.New("a stuck symptom needs Lasts")
	}
	return nil
}
