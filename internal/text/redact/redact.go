// Package redact takes credentials out of text that is printed, saved or published. It recognises a credential by its
// name, its shape or its place in a Secret, in base64 too, and then hides that value wherever else it occurs.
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
type span struct {
	start, end int
	isPassword bool
}

// Secrets replaces the credentials that it recognises in a text, and those that this process has noted.
// Call it before text is cut, or call Part.
func Secrets(text string) string { return Part("", text, "") }

// Part redacts text that was cut out from between before and after. They show which of it belongs to a credential
// whose name, start or end was cut away.
func Part(before, text, after string) string {
	before = before[max(0, len(before)-Reach):]
	whole := before + text + after[:min(len(after), Reach)]
	var seen valueSet
	return replace(whole, scan(whole, &seen, 0).spans(&seen), len(before), len(before)+len(text))
}

// AtCut returns the two sides of a cut, redacted only near it, where a credential may lose what shows it to be one.
func AtCut(left, right string) (string, string) {
	start := max(0, len(left)-2*Reach)
	whole, cut := left[start:]+right[:min(len(right), 2*Reach)], len(left)-start
	var seen valueSet
	spans := slices.DeleteFunc(scan(whole, &seen, 0).spans(&seen), func(s span) bool { return s.end < cut-Reach || s.start > cut+Reach })
	return left[:start] + replace(whole, spans, 0, cut), replace(whole, spans, cut, len(whole)) + right[len(whole)-cut:]
}

// Together redacts texts that are published together, so that what one shows to be a credential is hidden in all.
func Together(texts []*string) {
	var seen valueSet
	scans := make([]scanned, len(texts))
	for i, text := range texts {
		scans[i] = scan(*text, &seen, 0)
	}
	for i, text := range texts {
		*text = replace(*text, scans[i].spans(&seen), 0, len(*text))
	}
}

// Note is Secrets, and also has this process hide the text's credentials from then on, wherever they occur.
func Note(text string) string {
	return replace(text, scan(text, noted, 0).spans(&valueSet{}), 0, len(text))
}

// scanned is a text with the credentials that it gives away itself.
type scanned struct {
	text       string
	recognised []span
	encoded    []encoded
}

// scan adds the values that it recognises to seen. depth counts the encodings that were taken off the text.
func scan(text string, seen *valueSet, depth int) scanned {
	s := scanned{text: text, recognised: slices.Concat(byShape(text), byRule(text), byName(text), inSecrets(text))}
	// Only the setting itself tells where an unquoted value ends.
	settings := notedSettings.find(text)
	s.recognised = slices.DeleteFunc(s.recognised, func(found span) bool {
		return slices.ContainsFunc(settings, func(setting span) bool { return setting.start == found.start })
	})
	for _, found := range s.recognised {
		seen.learn(text[found.start:found.end], found.isPassword)
	}
	s.recognised, s.encoded = append(s.recognised, settings...), inBase64(text, seen, depth)
	return s
}

// spans returns all that must be hidden, once every value has been seen.
func (s scanned) spans(seen *valueSet) []span {
	spans := slices.Concat(s.recognised, seen.find(s.text), noted.find(s.text))
	for _, e := range s.encoded {
		if len(e.content.spans(seen)) > 0 {
			spans = append(spans, e.span)
		}
	}
	return spans
}

// replace returns whole[at:end], with one Mark for each stretch that the spans cover.
func replace(whole string, spans []span, at, end int) string {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var kept strings.Builder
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
