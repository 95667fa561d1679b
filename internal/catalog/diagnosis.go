package catalog

import (
	"strings"
	"sync"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/diagnose"
)

const consequencesFile = "consequences.yaml"

var consequences = sync.OnceValue(func() []diagnose.Consequence {
	file, _, err := format.Decode[format.Consequences](shared.show(consequencesFile), []byte(fixtures.Text(consequencesFile)))
	if err != nil {
		panic(&BuiltInError{Err: err})
	}
	var all []diagnose.Consequence
	for _, given := range file.All {
		consequence := diagnose.Consequence{Name: given.Name, Title: given.Title, Clues: clues(given.Clues)}
		for _, fetch := range given.Next {
			consequence.Next = append(consequence.Next, scenario.Command{Where: fetch.Where, Run: strings.TrimSpace(fetch.Run)})
		}
		all = append(all, consequence)
	}
	return all
})

// ForDiagnosis adds the consequences to scenarios.
func ForDiagnosis(scenarios []scenario.Scenario) diagnose.Catalog {
	return diagnose.Catalog{Scenarios: scenarios, Consequences: consequences()}
}

func clues(given []format.Clue) (all []scenario.Clue) {
	for _, clue := range given {
		all = append(all, scenario.Clue(clue))
	}
	return all
}

func (b *builder) diagnosis(given format.Diagnosis, top format.Place) {
	at := top.Key("diagnosis")
	b.Diagnosis = scenario.Diagnosis{
		Clues: clues(given.Clues), Possible: clues(given.Possible), LeadsTo: given.LeadsTo, TellApart: strings.TrimSpace(given.TellApart),
	}
	b.checkClues(b.Diagnosis.Clues, at.Key("clues"))
	b.checkClues(b.Diagnosis.Possible, at.Key("possible"))
	if signature := b.Clues(); len(given.Clues) == 0 && len(signature) > 0 {
		if err := diagnose.CheckClue(signature[0]); err != nil {
			b.problem(top.Key("symptom").Key("line"), err.Error()+"; lengthen it, or give diagnose other text under diagnosis.clues")
		}
	}
	var known []string
	for _, consequence := range consequences() {
		known = append(known, consequence.Name)
	}
	for i, name := range given.LeadsTo {
		b.choose(at.Key("leadsTo").Index(i), "consequence", name, known)
	}
	if confirm, at := given.Confirm, at.Key("confirm"); confirm != nil {
		b.nodes(confirm.Node, at.Key("node"))
		b.Diagnosis.Confirm = scenario.Confirm{
			Node: confirm.Node, Where: oneLine(confirm.Where), Run: b.script(confirm.Script, at),
			Shows: strings.TrimSpace(confirm.Shows), BeforeAction: confirm.BeforeAction,
		}
		if b.Diagnosis.Confirm.Run != "" {
			b.notePrinted(confirm.Node)
		}
	}
}

// checkClues refuses a clue that cannot be searched for, which would stop diagnose for every scenario.
func (b *builder) checkClues(all []scenario.Clue, at format.Place) {
	for i, clue := range all {
		if err := diagnose.CheckClue(clue); err != nil {
			b.problem(at.Index(i), err.Error())
		}
	}
}
