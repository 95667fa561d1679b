package harness

import (
	"fmt"

	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/types"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// Pass matches a result whose verdict is one that the run asked for, but not not-applicable, which proves
// nothing. Its message is the first step that did not hold, with the evidence.
func Pass() types.GomegaMatcher {
	matcher := gcustom.MakeMatcher(func(r result.Result) (bool, error) {
		return r.Accepted && r.Verdict != result.NotApplicable, nil
	})
	return matcher.WithTemplate("{{call .Data .Actual}}", explain)
}

func explain(r result.Result) string {
	message := fmt.Sprintf("%s is %s\n%s", r.Name, r.Verdict, r.Message)
	for _, step := range r.Steps {
		if !step.Held {
			return plain.Text(message + "\n" + step.Evidence)
		}
	}
	return plain.Text(message)
}
