package redact

import (
	"regexp"
	"strings"
)

const (
	colour = `(?:\x1b|\\+u001b)\[[0-9;]*m`
	blanks = `(?:[ \t]|` + colour + `)*`
	// nearby is how much is read around a name to tell its syntax.
	nearby = 256
)

var (
	endingColour = regexp.MustCompile(`(?:` + colour + `)+$`)
	// assigns follows a name in shell, INI, YAML, JSON at any depth of escaping, and Go's or Python's printed maps.
	assigns = regexp.MustCompile(`^(\\*["']\]?)?` + blanks + `(=>|:=|==?|::?)` + blanks)
	// nextArgument follows a flag on a command line, or in a list of arguments.
	nextArgument = regexp.MustCompile(`^(?:\\*["'], *|[ \t]+(?:\\\n[ \t#]*)?|\r?\n[ \t#]*- )`)
	// valueField follows a variable's name in a container's env, a Helm parameter, an Ansible item or XML.
	valueField = regexp.MustCompile(`^\\*["']?(?:[\s,#]|\\+n)+\\*["']?[Vv]alue\\*["']?(?:: *|=)`)
	// lineStart is what may come before the first name on a line, in a transcript's comment or a JSON string too.
	lineStart = regexp.MustCompile(`(?:^|\n|\\n|\]: )((?:[ \t#>+<-]|` + colour + `)*)$`)
	scheme    = regexp.MustCompile(`^(?i:basic|bearer|digest|negotiate|token) +`)
)

// byName finds the values that are given to a credential's name.
func byName(text string) []span {
	var spans []span
	for at := 0; at < len(text); at++ {
		if !isNameByte(text[at]) {
			continue
		}
		start := at
		for at < len(text) && isNameByte(text[at]) {
			at++
		}
		if at-start > nearby {
			continue
		}
		if found := valueOfName(text, afterEscape(text, start, at), at); found.end > found.start {
			spans, at = append(spans, found), found.end-1
		}
	}
	return spans
}

// afterEscape skips the end of an escape or a colour code that runs into the name at text[start:end].
func afterEscape(text string, start, end int) int {
	switch {
	case start == 0:
	case text[start-1] == '\\' && strings.IndexByte("nrt", text[start]) >= 0:
		return start + 1
	case text[start-1] == '[' || text[start-1] == ';':
		if rest := strings.TrimLeft(text[start:end], "0123456789"); len(rest) < end-start && strings.HasPrefix(rest, "m") {
			return end - len(rest) + 1
		}
	}
	return start
}

// valueOfName returns the credential that follows the word at text[start:end], or an empty span.
func valueOfName(text string, start, end int) span {
	name := text[start:end]
	k, isLast := kindOf(name)
	if k == none {
		return span{}
	}
	before, after := withoutColourAtEnd(text[max(0, start-nearby):start]), text[end:min(len(text), end+nearby)]
	v := value{text: text, kind: k, ends: endOfWord}
	if match := assigns.FindStringSubmatch(after); match != nil {
		v.start = end + len(match[0])
		return v.assigned(name, before, match[0], match[2], match[1] != "")
	}
	gap := valueField.FindString(after)
	isArgument := isLast && strings.HasPrefix(name, "--") || strings.HasSuffix(before, "vars set ") ||
		isLast && strings.HasSuffix(before, " set ") && strings.Contains(name, "_")
	switch {
	case gap != "" && (strings.ToUpper(name) == name || k == password):
		v.start, v.ends = end+len(gap), endOfLine
	case strings.HasSuffix(before, "<") && strings.HasPrefix(after, ">") && strings.Contains(after, "</"+name+">"):
		v.start, v.ends = end+len(">"), endOfElement
	case isArgument:
		gap = nextArgument.FindString(after)
		if v.start = end + len(gap); gap == "" || flagOrProse.MatchString(after[len(gap):]) {
			return span{}
		}
	default:
		// With no operator, as in a sentence or in .netrc, the value must look like nothing else.
		match := mention.FindStringSubmatchIndex(after)
		if !isLast || k == vague || match == nil || !looksMadeUp(after[match[2]:match[3]]) {
			return span{}
		}
		v.start = end + match[2]
		return span{start: v.start, end: v.start + endOfWord.FindStringIndex(text[v.start:])[0]}
	}
	return v.secret()
}

var mention = regexp.MustCompile(`^(?: for (?:user )?\S+)?(?: is:?| was| to)?[ \t]+\\*["']?([^\s"'\\]{8,})`)

// looksMadeUp reports whether a word has small letters, capitals and digits, and is no path, variable or pair.
func looksMadeUp(word string) bool {
	return strings.ToLower(word) != word && strings.ToUpper(word) != word && strings.ContainsAny(word, "0123456789") &&
		isAlphanumeric(word[0]) && !strings.ContainsAny(strings.TrimRight(word, "="), "=:")
}

var (
	flagOrProse = regexp.MustCompile(`^(?:\\*["'])?--?[A-Za-z]|^(?:[|;&>]|(?:flag|option|is|was|must|or|and|to|with|string)\s)`)
	// sentence is an error's next clause, as in "failed to get token: connection refused".
	sentence = regexp.MustCompile(`^(?:[A-Za-z][a-z']*,? +[^\s=]+(?:\s|$)|\w+: |(?i:unauthorized|forbidden|eof|timeout|expired|invalid)\b)`)
	nextPair = regexp.MustCompile(`^[\w.-]+=[^\s=]`)
	// phrase is an INI value with spaces. A line that goes on with other pairs, shell or a message is not.
	phrase = regexp.MustCompile(`^\S+(?: [^\s=;|&$/:-]{1,30}){1,4} *(?:\r?\n|$)`)
)

// assigned reads the value after a name and its operator. gap is all that lies between the two.
func (v value) assigned(name, before, gap, operator string, quotedName bool) span {
	rest := v.text[v.start:min(len(v.text), v.start+nearby)]
	isColon, spaced := operator == ":", strings.ContainsAny(gap, " \t")
	indent := lineStart.FindStringSubmatch(before)
	switch {
	case operator == "==" || operator == "::":
		return span{}
	case isColon && !quotedName && (strings.HasSuffix(before, "/") || !spaced && strings.HasSuffix(before, ":")):
		return span{} // a path or a group's name
	case isColon && (strings.HasSuffix(before, "${") || indent == nil && spaced && v.kind != header && isProse(name, before, quotedName) && sentence.MatchString(rest)):
		return span{}
	case operator == "=" && strings.HasPrefix(gap, "= "):
		if indent == nil || nextPair.MatchString(rest) {
			return span{} // an empty value, and then the next word
		}
		v.ends = endOfLine
	case strings.HasSuffix(before, "?") || strings.HasSuffix(before, "&"):
		v.ends = endOfParameter
	case v.kind == header:
		v.ends = endOfHeader
	case spaced && (indent != nil || isColon && !quotedName && v.kind == password && !strings.ContainsAny(before, "{,")):
		v.ends = endOfLine
	case indent != nil && v.kind == password && strings.ToLower(name) == name && !strings.HasPrefix(name, "-") && phrase.MatchString(rest):
		v.ends = endOfLine
	case quotedName:
		v.ends = endOfField
	}
	if isColon && indent != nil && (blockHeader.MatchString(rest) || scalarBelow.MatchString(rest)) {
		return v.block(len(indent[1]))
	}
	v.isField = isColon
	if name == "secret" && !quotedName && objectName.MatchString(rest) {
		return span{}
	}
	return v.secret()
}

// objectName is how Kubernetes logs a Secret that it means.
var objectName = regexp.MustCompile(`^\\*"?[a-z][a-z0-9-]*/[a-z][a-z0-9.-]*(?:[\s"\\]|$)`)

// isProse reports whether a name continues a sentence.
func isProse(name, before string, quotedName bool) bool {
	if quotedName {
		before = strings.TrimRight(before, `\"'`)
	}
	words := strings.TrimRight(before, " ")
	return !strings.Contains(name, "_") && len(words) < len(before) && words != "" && isAlphanumeric(words[len(words)-1])
}

func withoutColourAtEnd(text string) string {
	if !strings.HasSuffix(text, "m") {
		return text
	}
	return text[:len(text)-len(endingColour.FindString(text[max(0, len(text)-nearby):]))]
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

func isNameByte(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }
