// Package lint finds the mistakes in scenarios that load, without Docker.
package lint

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
)

// Check returns an entry's mistakes. Each starts with a file and a line.
func Check(ctx context.Context, entry catalog.Entry) []error {
	return slices.Concat(ownSignatures(entry), syntaxErrors(entry), bedOnlyText(entry), misdiagnosedLogs(ctx, entry))
}

// The shell removes these, so "a b" prints as a\ b and "a "'b' do.
var unquote = strings.NewReplacer(`"`, "", "'", "", `\`, "")

// ownSignatures finds the text by which a scenario could prove itself, with no real program failing.
func ownSignatures(entry catalog.Entry) (problems []error) {
	symptoms := []scenario.Symptom{entry.Symptom}
	for _, advice := range entry.NonFixes {
		symptoms = append(symptoms, advice.Symptom)
	}
	for _, symptom := range symptoms {
		var signature scenario.Signature // with nothing absent, which would excuse a line
		for _, fragment := range symptom.Signature.Line {
			signature.Line = append(signature.Line, unquote.Replace(fragment))
		}
		for _, text := range entry.Texts {
			for i, line := range strings.Split(unquote.Replace(text.Content), "\n") {
				if signature.Match([]string{line}) != nil {
					problems = append(problems, text.At.Below(i).Problem(fmt.Sprintf(
						"this line holds the signature of %s, which only the real program may print; to search for it, use a part of it", entry.Name)))
				}
			}
		}
	}
	return problems
}
