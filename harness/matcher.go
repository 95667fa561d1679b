package harness

import (
	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/types"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// Pass matches a result whose verdict is one that the run asked for, but not not-applicable, which proves
// nothing. Its message is the first step that failed, with the evidence.
func Pass() types.GomegaMatcher {
	matcher := gcustom.MakeMatcher(func(r result.Result) (bool, error) {
		return r.Accepted && r.Verdict != result.NotApplicable, nil
	})
	return matcher.WithTemplate("{{call .Data .Actual}}", ui.Explain)
}
