package redact

import (
	"regexp"
	"strings"
)

// value is what follows a credential's name.
type value struct {
	text  string
	start int
	kind  kind
	// ends finds where it stops, if it is not quoted.
	ends *regexp.Regexp
	// isField says that it is in YAML or JSON, where a password may well start with a $.
	isField bool
}

// stops ends any value: a line's end, escaped or not, a colour code, or the quote of a string that holds the value.
const stops = `[\r\n\x1b]|\\+(?:n|r\\|u001b)|\\*["'\x60](?:[\s,;:)\]}]|\\n|$)|$`

var (
	endOfWord      = regexp.MustCompile(`[,;)\]}]*(?:[ \t]|` + stops + `)`)
	endOfField     = regexp.MustCompile(`[ \t,}\]]|` + stops)
	endOfParameter = regexp.MustCompile(`[ \t&]|` + stops)
	endOfElement   = regexp.MustCompile(`</|$`)
	endOfHeader    = regexp.MustCompile(`[ \t]*(?:\](?:[ \]]|$)|` + stops + `)`)
	endOfLine      = regexp.MustCompile(`[ \t]*(?:[ \t]#|[\r\n\x1b]|\\+(?:n|r\\|u001b)|\\*"(?:[,\]}]|$)|$)`)

	// opening is a quote as shell, Python and any depth of JSON write it, after a YAML tag or anchor.
	opening     = regexp.MustCompile(`^((?:!!?[a-z]+ +|&\w+ +)*)(?:(?:\[ *|[bu$])?('"'"'|\\*["']))?`)
	blockHeader = regexp.MustCompile(`^(?:!!?[a-z]+ +)?[|>][-+0-9]*[ \t]*(?:\r?\n|\\+n)`)
	// scalarBelow is a value that stands alone on the line after its name.
	scalarBelow = regexp.MustCompile(`^\r?\n[ #]*[^\s#:{\[-][^\s:]*\r?(?:\n|$)`)
	blockLine   = regexp.MustCompile(`^(?:\r?\n|\\+n)([ \t#]*)`)
	endOfBlock  = regexp.MustCompile(`\r?\n|\\+n|$`)

	// reference is filled in from elsewhere by a shell or a template.
	reference  = regexp.MustCompile(`^(?:\$[({]|\$[A-Za-z_]\w*$|\$\d$|\x60|\{\{)`)
	dollarWord = regexp.MustCompile(`^\$\w*[a-z]\w*$`)
	// structure is a mapping or a list, whose own names say what it holds.
	structure   = regexp.MustCompile(`^(?:[{\[](?:$|[\s"'\\{}\]]|\w+: )|&\w+\{|map\[)`)
	placeholder = regexp.MustCompile(`^(?:(?i:true|false|yes|no|null|nil|none|~|\*+|\.\.\.|%[svq]|<[\w -]*>?|\[?redacted\]?)|VALUE|NOT_LOGGING_\w+|VALUE_SPECIFIED_IN_NO_LOG_PARAMETER)$|^\[redacted`)
	fileName    = regexp.MustCompile(`^(?:[.~]*/[a-z._][a-z0-9._-]*(?:/[\w.@-]+)*/?|[\w./${}~-]+\.(?:pem|key|pub|crt|json|ya?ml|conf|txt|csv))$`)
	random      = regexp.MustCompile(`^(?:[0-9a-f]{24,}|[\w+/]{10,}={1,2}|[\w+/]*(?:[A-Z][\w+/]*\d|\d[\w+/]*[A-Z])[\w+/]*)$`)
	randomStart = regexp.MustCompile(`^[\w+/]{10}[\w+/=]{2}`)
)

// secret returns the value without its quotes, or an empty span if it holds no credential.
func (v value) secret() span {
	open := opening.FindStringSubmatch(v.text[v.start:min(len(v.text), v.start+nearby)])
	start, quote := v.start+len(open[0]), open[2]
	if v.kind == header {
		start += len(scheme.FindString(v.text[start:]))
	}
	// A harmless value is judged by its start alone, or a long line of them would be read again for each.
	rest := v.text[start:min(len(v.text), start+nearby)]
	if v.kind == vague && !randomStart.MatchString(rest) || quote == "" && structure.MatchString(rest) ||
		v.isHarmless(rest[:v.length(rest, quote)], quote) {
		return span{}
	}
	return span{start: start, end: start + v.length(v.text[start:], quote), isPassword: v.kind == password}
}

func (v value) length(text, quote string) int {
	if quote != "" {
		return closing(text, quote)
	}
	return v.ends.FindStringIndex(text)[0]
}

func (v value) isHarmless(content, quote string) bool {
	switch {
	case v.isField && v.kind == password && dollarWord.MatchString(content):
		return false
	case placeholder.MatchString(content), strings.HasPrefix(content, "{{"), quote != "'" && reference.MatchString(content):
		return true
	case quote != "" && afterString.MatchString(content):
		return true
	case v.kind == vague:
		return !random.MatchString(content)
	}
	return v.kind == token && fileName.MatchString(content)
}

// afterString shows that a quote closed a string that ended with the name, as in {"prompt": "Password: ", "rc": 1}.
var afterString = regexp.MustCompile(`^(?:[\s,\]}]*$|[,\]}]+\s| [|>&]|\s*\n)`)

// continuation is a line that YAML folded a long string onto.
var continuation = regexp.MustCompile(`^\n#? {2,}[^\s#]`)

// closing finds the quote that ends a string, or else the end of its lines.
func closing(text, quote string) int {
	for at := 0; at < len(text); at++ {
		switch {
		case text[at] == '\n' && !continuation.MatchString(text[at:]):
			return at
		case quote == "'" && strings.HasPrefix(text[at:], `'"'"'`):
			at += len(`'"'"'`) - 1
		case quote == "'" && strings.HasPrefix(text[at:], `'\''`):
			at += len(`'\''`) - 1
		case quote == "'" && strings.HasPrefix(text[at:], `''`):
			at++
		case text[at] == '\\' && !strings.HasSuffix(quote, `'"'`):
			// Each depth of JSON doubles the backslashes, so their number tells an escaped quote from the last.
			slashes := len(text[at:]) - len(strings.TrimLeft(text[at:], `\`))
			if at += slashes; at < len(text) && text[at] == quote[len(quote)-1] && (slashes+1)%(2*len(quote)) == len(quote) {
				return at - len(quote) + 1
			}
		case strings.HasPrefix(text[at:], quote):
			return at
		}
	}
	return len(text)
}

// block returns a YAML block scalar: the lines that are indented further than its name.
func (v value) block(nameIndent int) span {
	at := v.start + endOfBlock.FindStringIndex(v.text[v.start:])[0]
	var found span
	for {
		line := blockLine.FindStringSubmatch(v.text[at:])
		if v.kind == vague || line == nil || len(line[1]) <= nameIndent {
			return found
		}
		if at += len(line[0]); found.start == 0 {
			found.start = at
		}
		at += endOfBlock.FindStringIndex(v.text[at:])[0]
		found.end = at
	}
}
