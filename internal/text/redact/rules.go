package redact

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
)

// rule is one of gitleaks' shapes. Its own loader would compile them all, at every start.
type rule struct {
	ID, Regex, Path string
	Keywords        []string
	Entropy         float64
	SecretGroup     int

	compiled func() *regexp.Regexp
}

// ownRules are left to byName and byShape, which know where a value ends and what only looks like one.
var ownRules = []string{"generic-api-key", "curl-auth-header", "curl-auth-user", "private-key"}

// sourceCodeEnd is what gitleaks expects after a credential. In a log, a comma or a bracket follows as often.
const sourceCodeEnd = `(?:[\x60'"\s;]|\\[nr]|$)`

type ruleSet struct {
	keywords  *ahocorasick.Trie
	byKeyword map[string][]*rule
}

var gitleaks = sync.OnceValue(func() ruleSet {
	var file struct{ Rules []*rule }
	if err := toml.Unmarshal([]byte(config.DefaultConfig), &file); err != nil {
		panic(err) // the file is compiled in
	}
	set, keywords := ruleSet{byKeyword: map[string][]*rule{}}, ahocorasick.NewTrieBuilder()
	for _, r := range file.Rules {
		if r.Path != "" || slices.Contains(ownRules, r.ID) {
			continue
		}
		r.compiled = sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(strings.ReplaceAll(r.Regex, sourceCodeEnd, `(?:[^\w-]|$)`))
		})
		for _, keyword := range r.Keywords {
			keyword = strings.ToLower(keyword)
			keywords.AddString(keyword)
			set.byKeyword[keyword] = append(set.byKeyword[keyword], r)
		}
	}
	set.keywords = keywords.Build()
	return set
})

// byRule tries a rule only around a word that may be random, and only if one of the rule's keywords is there.
func byRule(text string) []span {
	// A rule may need a name before the word. A word longer than any token is a file, and holds every keyword by chance.
	const before, longest = 80, 2 << 10
	var spans []span
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && isWordByte(text[at]) {
			at++
		}
		if at-start > longest || !mayBeRandom(text[start:at]) {
			continue
		}
		from := max(0, start-before)
		from += strings.LastIndexByte(text[from:start], '\n') + 1
		around := text[from:min(len(text), at+1)]
		if start > 0 && text[start-1] == '\\' { // an escaped line end, which would join the word
			around = text[from:start] + " " + around[start-from+1:]
		}
		for _, r := range gitleaks().rulesFor(around) {
			spans = append(spans, r.find(around, from)...)
		}
	}
	return spans
}

func isWordByte(c byte) bool {
	return isBase64Byte(c) || c == '.' || c == '=' || c == ':' || c == '~' || c == '%' || c == '@'
}

// mayBeRandom reports whether a word is long, and is either unbroken or changes often between small letters,
// capitals and digits.
func mayBeRandom(word string) bool {
	const shortest, fewestChanges = 16, 4
	changes, unbroken := 0, 1
	for i := 1; i < len(word) && len(word) >= shortest; i++ {
		if unbroken++; !isAlphanumeric(word[i-1]) || !isAlphanumeric(word[i]) {
			unbroken = 1
		} else if word[i-1]>>5 != word[i]>>5 { // ASCII has each of the three in a block of 32
			changes++
		}
		if changes == fewestChanges || unbroken == shortest {
			return true
		}
	}
	return false
}

func (s ruleSet) rulesFor(text string) []*rule {
	var rules []*rule
	for _, match := range s.keywords.MatchString(strings.ToLower(text)) {
		for _, r := range s.byKeyword[match.MatchString()] {
			if !slices.Contains(rules, r) {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// find returns spans that are moved by offset.
func (r *rule) find(text string, offset int) []span {
	var spans []span
	for _, match := range r.compiled().FindAllStringSubmatchIndex(text, -1) {
		// Without a group that is named, one far shorter than the match is only a part of the credential.
		const shortestGroup = 12
		start, end := match[0], match[1]
		if group := 2 * max(1, r.SecretGroup); group < len(match) && match[group+1]-match[group] >= shortestGroup {
			start, end = match[group], match[group+1]
		}
		if entropy(text[start:end]) > r.Entropy {
			spans = append(spans, span{start: offset + start, end: offset + end})
		}
	}
	return spans
}

// entropy is Shannon's, in bits a byte.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
