package describe

import (
	"cmp"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/text/script"
)

// Confirm is a scenario's confirm script, as readers get it.
type Confirm struct {
	scenario.Command
	Shows string `json:"shows"`
}

// ConfirmMeaning says how to read what a confirm script prints.
const ConfirmMeaning = "This only reads. Its last line says yes, no, or that it could not tell."

// ConfirmOf returns nil for a scenario that has none.
func ConfirmOf(s scenario.Scenario) *Confirm {
	given := s.Diagnosis.Confirm
	if given.Run == "" {
		return nil
	}
	where := given.Where
	if given.Node != "" {
		where = cmp.Or(where, "the failing node")
	}
	where = catalog.WithSettings(catalog.Place(given.Node, where, s.Bed.Nodes), given.Run)
	return &Confirm{scenario.Command{Where: where, Run: script.Question(given.Run, given.Shows)}, given.Shows}
}
