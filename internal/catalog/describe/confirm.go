package describe

import (
	"fmt"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Confirm is a scenario's confirm script, as readers get it.
type Confirm struct {
	scenario.Command
	Shows string `json:"shows"`
}

// ConfirmOf returns nil for a scenario that has none.
func ConfirmOf(s scenario.Scenario) *Confirm {
	given, where := s.Diagnosis.Confirm, "On the failing node, as root"
	if given.Run == "" {
		return nil
	}
	if given.Node == "" {
		where = "On the machine that you operate the others from"
	}
	return &Confirm{scenario.Command{Where: where, Run: given.Run}, given.Shows}
}

// Meaning says how to read what it prints.
func (c Confirm) Meaning() string {
	return fmt.Sprintf("This only reads. If it prints `%s`, this is your cause.", c.Shows)
}
