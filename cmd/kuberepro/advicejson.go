package main

import (
	"encoding/json"
	"io"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/diagnose"
)

// advice is what diagnose --json says of one match. Each part that is not nil adds its fields.
type advice struct {
	Name      string          `json:"name"`
	Title     string          `json:"title"`
	Certainty string          `json:"certainty"`
	Lines     []diagnose.Line `json:"lines"`
	*ofCause
	*ofSureCause
	*ofConsequence
}

type ofCause struct {
	Report    string            `json:"report"`
	Cause     string            `json:"cause"`
	TellApart string            `json:"tellApart,omitempty"`
	Confirm   *describe.Confirm `json:"confirm,omitempty"`
	Command   string            `json:"command"`
}

type ofSureCause struct {
	Fixes []advisedChange `json:"fixes"`
	// NonFixes names those of NonFixDetails.
	NonFixes      []string        `json:"nonFixes"`
	NonFixDetails []advisedChange `json:"nonFixDetails"`
	BadFixes      []advisedChange `json:"badFixes"`
	Real          []string        `json:"real"`
	StandIns      []string        `json:"standIns"`
}

type ofConsequence struct {
	Next   []scenario.Command `json:"next"`
	Causes []knownCause       `json:"causes"`
}

type knownCause struct {
	Name    string            `json:"name"`
	Title   string            `json:"title"`
	Confirm *describe.Confirm `json:"confirm,omitempty"`
}

type advisedChange struct {
	Name     string             `json:"name"`
	Source   string             `json:"source,omitempty"`
	For      string             `json:"for,omitempty"`
	Caution  string             `json:"caution,omitempty"`
	Why      string             `json:"why,omitempty"`
	Symptom  string             `json:"symptom,omitempty"`
	Commands []scenario.Command `json:"commands"`
}

func advise(catalog diagnose.Catalog, m diagnose.Match) (a advice, err error) {
	a = advice{Name: m.Name(), Certainty: m.Certainty.String(), Lines: m.Lines}
	if m.Certainty == diagnose.ConsequenceOnly {
		a.Title, a.ofConsequence = m.Consequence.Title, &ofConsequence{Next: m.Consequence.Next, Causes: []knownCause{}}
		for _, s := range catalog.CausesOf(m.Name()) {
			a.Causes = append(a.Causes, knownCause{s.Name, s.Title, describe.ConfirmOf(s)})
		}
		return a, nil
	}
	s := *m.Scenario
	a.Title, a.ofCause = s.Title, &ofCause{s.Report, s.Cause, s.Diagnosis.TellApart, describe.ConfirmOf(s), describe.Command(s)}
	if m.Certainty == diagnose.Sure {
		a.ofSureCause, err = cures(s)
	}
	return a, err
}

func cures(s scenario.Scenario) (*ofSureCause, error) {
	changes := map[result.Kind][]advisedChange{result.Fix: {}, result.NonFix: {}, result.BadFix: {}}
	for _, c := range describe.Changes(s) {
		changes[c.Kind] = append(changes[c.Kind], advisedChange{c.Name, c.Source, c.For, c.Caution, c.Why, c.Symptom, append([]scenario.Command{}, c.Commands...)})
	}
	parts, err := realParts(s)
	sure := &ofSureCause{
		Fixes: changes[result.Fix], NonFixes: []string{}, NonFixDetails: changes[result.NonFix], BadFixes: changes[result.BadFix],
		Real: parts, StandIns: s.StandIns,
	}
	for _, nonFix := range s.NonFixes {
		sure.NonFixes = append(sure.NonFixes, nonFix.Name)
	}
	return sure, err
}

func writeAdviceJSON(out io.Writer, catalog diagnose.Catalog, matches []diagnose.Match) error {
	all := []advice{}
	for _, m := range matches {
		a, err := advise(catalog, m)
		if err != nil {
			return err
		}
		all = append(all, a)
	}
	return writeJSON(out, all)
}

func writeJSON[T advice | listed](out io.Writer, rows []T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}
