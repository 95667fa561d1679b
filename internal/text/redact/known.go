package redact

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// noted holds the values that this process hides in every text.
var noted = &valueSet{}

const (
	// indexedLength is how much of a value's start is looked up. No shorter value is learnt from a text.
	indexedLength = 6
	// unmistakableLength is that of a value which is hidden in the middle of a word too.
	unmistakableLength = 8
)

// valueSet finds given values in a text, however they are escaped. It is safe for concurrent use.
type valueSet struct {
	mu      sync.RWMutex
	added   map[string]bool
	byStart map[string][]string
	short   []string
	// starts says which pairs of bytes may begin a value, which spares most lookups.
	starts [1 << 12]bool
}

func pairAt(text string, at int) int { return int(text[at]&63)<<6 | int(text[at+1]&63) }

func (v *valueSet) add(value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.added[value] || strings.Contains(Mark, value) {
		return
	}
	if v.added == nil {
		v.added, v.byStart = map[string]bool{}, map[string][]string{}
	}
	v.added[value] = true
	for _, form := range spellings(value) {
		if len(form) < indexedLength {
			v.short = append(v.short, form)
			continue
		}
		v.starts[pairAt(form, 0)] = true
		v.byStart[form[:indexedLength]] = append(v.byStart[form[:indexedLength]], form)
	}
}

func (v *valueSet) find(text string) []span {
	v.mu.RLock()
	defer v.mu.RUnlock()
	if len(v.added) == 0 {
		return nil
	}
	var spans []span
	try := func(at int, forms []string) {
		for _, form := range forms {
			if end := at + len(form); strings.HasPrefix(text[at:], form) && (len(form) >= unmistakableLength || isWholeWord(text, at, end)) {
				spans = append(spans, span{start: at, end: end})
			}
		}
	}
	for at := range len(text) {
		try(at, v.short)
		if at+indexedLength <= len(text) && v.starts[pairAt(text, at)] {
			try(at, v.byStart[text[at:at+indexedLength]])
		}
	}
	return spans
}

var endsInEscape = regexp.MustCompile(`(?:\\[nrt]|\\u[0-9a-f]{4}|%[0-9A-F]{2}|\[[0-9;]*m| -[A-Za-z])$`)

func isWholeWord(text string, start, end int) bool {
	joined := func(at int) bool {
		return at > 0 && at < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at])
	}
	return !joined(end) && (!joined(start) || endsInEscape.MatchString(text[max(0, start-16):start]))
}

// learn adds a value that a text gave away, with the parts of it that are credentials by themselves. A name can
// mislead, so a value that ordinary text may hold too is hidden only where it was recognised.
func (v *valueSet) learn(value string, isPassword bool) {
	if len(value) > Reach {
		return
	}
	values := []string{value, unescaped(value), unescaped(unescaped(value)), strings.NewReplacer(`'"'"'`, `'`, `'\''`, `'`, `''`, `'`).Replace(value)}
	if fromURL, err := url.PathUnescape(value); err == nil {
		values = append(values, fromURL)
	}
	if decoded, isText := decodeBase64(value); isText && !strings.Contains(strings.TrimSpace(decoded), "\n") {
		_, afterUser, _ := strings.Cut(decoded, ":")
		values = append(values, decoded, afterUser)
	}
	if isBootstrapToken.MatchString(value) {
		values = append(values, value[bootstrapIDLength+1:])
	}
	for _, value := range slices.Compact(values) {
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(strings.TrimPrefix(line, "# ")); isDistinctive(line, isPassword) {
				v.add(line)
			}
		}
	}
}

var (
	// plainWords are a name, a path or a message, such as kube-system, node1 or "Permission denied".
	plainWords = regexp.MustCompile(`^[\W_]*(?:(?:k[38]s|[A-Z]?[a-z]{1,15}|[A-Z]{1,15}|(?:[A-Z][a-z]{2,}){2,4})\d?(?:[\s_.,:;/()'"\\=-]+|$)|v?\d+(?:[\s_.,:/-]+|$))*$`)
	// neverSecret is a PEM file's frame, a version, an address, or a line of configuration, whose name is no secret.
	neverSecret = regexp.MustCompile(`^(?:-----|v?\d+\.\d+[\d.:]*(?:[-+][\w.]+)?$|(?:\w+:)?//[^@?]*$|["']?[\w.-]+["']?(?::| =)(?: |$))`)
)

func isDistinctive(value string, isPassword bool) bool {
	// Common passwords, such as "kubernetes", are shorter than this.
	const longPassword = 11
	switch {
	case len(value) < indexedLength || strings.Contains(value, Mark) || neverSecret.MatchString(value):
		return false
	case isPassword && (len(value) >= longPassword || strings.ContainsAny(value, "0123456789")):
		return !fileName.MatchString(value)
	}
	return !plainWords.MatchString(value)
}
