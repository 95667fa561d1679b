package scenarios

import (
	"slices"
	"testing"

	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// Evidence is redacted, and a page must still show the signature in it. Loading the catalog notes each set step.
func TestNoSignatureIsTakenForASecret(t *testing.T) {
	for _, s := range Catalog() {
		parts := slices.Clone(s.Symptom.Signature.Line)
		for _, advice := range s.NonFixes {
			parts = append(parts, advice.Symptom.Signature.Line...)
		}
		for _, part := range parts {
			if got := redact.Secrets(part); got != part {
				t.Errorf("%s: %q would be published as %q", s.Name, part, got)
			}
		}
	}
}
