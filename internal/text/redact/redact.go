// Package redact takes credentials out of text that is printed, saved or published.
package redact

import (
	"slices"
	"strings"
)

// Mark stands in a credential's place.
const Mark = "[redacted]"

// Reach is how far beyond a cut Part looks, and so how much a caller must keep. The largest private keys fit in it.
const Reach = 16 << 10

// span is where a credential is in a text.
type span struct{ start, end int }

// Secrets replaces what has a credential's shape, and the values of what has a credential's name.
// Call it before text is cut, or call Part.
func Secrets(text string) string { return Part("", text, "") }

// Part redacts text that was cut out from between before and after. They show which of it belongs to a credential
// whose name, start or end was cut away.
func Part(before, text, after string) string {
	before = before[max(0, len(before)-Reach):]
	whole := before + text + after[:min(len(after), Reach)]
	spans := append(byShape(whole), byName(whole)...)
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })

	var kept strings.Builder
	at, end := len(before), len(before)+len(text)
	for _, s := range spans {
		if s.end <= at || max(s.start, at) >= end {
			continue
		}
		if s.start > at || kept.Len() == 0 {
			kept.WriteString(whole[at:max(at, s.start)] + Mark)
		}
		at = min(s.end, end)
	}
	return kept.String() + whole[at:end]
}
