package redact

import (
	"regexp"
	"strings"
)

// Manifests reach a log commented, escaped, cut short or inside other text, so no parser can read them.

// farthestField is how far from a Secret's data its kind is looked for.
const farthestField = 4 * Reach

var (
	// The pattern leaves out the first letter of data, since one that starts with a literal is many times faster.
	dataKey = regexp.MustCompile(`ata\\*["']?:[ \t]*(?:(\{|map\[)|(?:#[^\n]*)?(\r?\n|\\+n|["'],[\s#]*["']))`)
	// kindField also takes a Secret's type, since the items of a list may have no kind.
	kindField = regexp.MustCompile(`^(?:kind\\*["']?: *\\*["']?(\w+)|type\\*["']?: *\\*["']?(?:Opaque|[\w.]+\.(?:io|sh)/))`)
	// namesSecret is a command or a path that says whose data follows, where no kind does.
	namesSecret = regexp.MustCompile(`(?:patch|edit|get) +secrets?\b|/secrets\b|SecretList|kind\W+Secret\b`)
)

// inSecrets finds the values under each Secret's data and stringData.
func inSecrets(text string) []span {
	var spans []span
	for _, match := range dataKey.FindAllStringSubmatchIndex(text, -1) {
		head := strings.TrimSuffix(text[:match[0]], "d")
		head, isStringData := strings.CutSuffix(head, "stringD")
		start := len(head)
		if start == match[0] || !isWholeWord(text, start, match[0]+len("ata")) || strings.HasSuffix(head, "_") || strings.HasSuffix(head, "-") {
			continue
		}
		var values []span
		var fields []string
		if match[2] >= 0 {
			values, fields = flowValues(text, match[1]), flowKinds(text, start)
		} else {
			values, fields = blockValues(text, start, match[1], text[match[4]:match[5]])
		}
		if len(values) > 0 && (isStringData || isSecretObject(fields, text[max(0, start-nearby*4):start])) {
			spans = append(spans, values...)
		}
	}
	return spans
}

// isSecretObject takes an object's fields, each from its name on, and the text before its data.
func isSecretObject(fields []string, before string) bool {
	hasKind := false
	for _, field := range fields {
		if match := kindField.FindStringSubmatch(field); match != nil {
			if match[1] == "" || match[1] == "Secret" {
				return true
			}
			hasKind = true
		}
	}
	return !hasKind && namesSecret.MatchString(before)
}

var (
	flowKey        = regexp.MustCompile(`^(?:[\s,#"']|\\+[n"'])*[\w.-]+\\*["']?: *`)
	endOfFlowValue = regexp.MustCompile(`\s*[,}\]]|\s+[\w.-]+:|` + stops)
)

// flowValues reads a mapping in braces, as JSON, YAML, Python or Go print it.
func flowValues(text string, at int) []span {
	var spans []span
	for {
		key := flowKey.FindString(text[at:min(len(text), at+2*nearby)])
		if at += len(key); key == "" || strings.HasPrefix(text[at:], "{") {
			return spans
		}
		open := opening.FindStringSubmatch(text[at:min(len(text), at+nearby)])
		start, v := at+len(open[0]), value{kind: password, ends: endOfFlowValue}
		at = start + v.length(text[start:], open[2])
		if holdsData(text[start:at]) {
			spans = append(spans, span{start: start, end: at})
		}
	}
}

func holdsData(content string) bool {
	return strings.Trim(content, `{}[] `) != "" && !placeholder.MatchString(content) && !reference.MatchString(content)
}

// flowKinds returns the kind and type in the braces around a place.
func flowKinds(text string, place int) []string {
	var fields []string
	for _, step := range []int{-1, 1} {
		depth := 0
		for at := place; depth >= 0 && at >= max(0, place-farthestField) && at < min(len(text), place+farthestField); at += step {
			switch c := text[at]; {
			case c == '{' || c == '[':
				depth += step
			case c == '}' || c == ']':
				depth -= step
			case depth == 0 && (strings.HasPrefix(text[at:], "kind") || strings.HasPrefix(text[at:], "type")):
				fields = append(fields, text[at:min(len(text), at+nearby)])
			}
		}
	}
	return fields
}

var (
	// margin is a line's indentation, with a journal's prefix, a comment's or a diff's sign, and a list's dash.
	margin   = regexp.MustCompile(`^(?:(?:# )?\d{4}-\d\d-\d\dT\S+ )?(?:[^\n"{]{0,80}\]: )?(?:[ \t#>+]|- )*`)
	blockKey = regexp.MustCompile(`^\\*["']?[\w.-]+\\*["']?:(?: +|$)`)
	// endOfString closes the string that holds a manifest, whose own quotes are escaped.
	endOfString = regexp.MustCompile(`(?:^|[^\\])(")`)
	blockStart  = regexp.MustCompile(`^(?:!!?[a-z]+ +)?[|>][-+0-9]*$`)
)

// blockValues reads an indented mapping whose key is at key and whose lines start at first. It also returns the
// fields beside it. lineEnd is a line's end as this text writes it.
func blockValues(text string, key, first int, lineEnd string) (values []span, fields []string) {
	above, inString := text[max(0, key-farthestField):key], lineEnd[0] != '\n' && lineEnd[0] != '\r'
	cutLast := func() (line string) {
		at := strings.LastIndex(above, lineEnd)
		if at < 0 {
			line, above = above, ""
			return line
		}
		line, above = above[at+len(lineEnd):], above[:at]
		return line
	}
	ownMargin := margin.FindString(cutLast())
	indent := len(ownMargin)
	if inString && strings.HasSuffix(text[:key], `"`) {
		indent = 0 // the string starts here
	}
	for isFirst := strings.HasSuffix(ownMargin, "- "); !isFirst && above != ""; {
		line := cutLast()
		lead := margin.FindString(line)
		if len(lead) > indent || lead == line {
			continue
		}
		if !blockKey.MatchString(line[len(lead):]) || len(lead) < indent || strings.HasPrefix(line[len(lead):], "data:") {
			break
		}
		fields, isFirst = append(fields, line[len(lead):]), strings.HasSuffix(lead, "- ")
	}

	keyIndent, inData := 0, true
	for at, isLast := first, false; !isLast && (inData || at < first+farthestField); {
		line, _, more := strings.Cut(text[at:], lineEnd)
		start := at
		at, isLast = at+len(line)+len(lineEnd), !more
		if inString {
			if end := endOfString.FindStringSubmatchIndex(line); end != nil {
				line, isLast = line[:end[2]], true
			}
		}
		lead := margin.FindString(line)
		content := strings.TrimRight(line[len(lead):], " \t\r")
		name := blockKey.FindString(content)
		switch {
		case content == "" || len(lead) > indent && !inData:
		case len(lead) > indent:
			if keyIndent == 0 {
				keyIndent = len(lead)
			}
			if len(lead) > keyIndent {
				name = "" // a further line of one value
			}
			content = content[len(name):]
			if bare := strings.Trim(content, `"'`); holdsData(bare) && !blockStart.MatchString(bare) {
				start += len(lead) + len(name) + strings.Index(content, bare)
				values = append(values, span{start: start, end: start + len(bare)})
			}
		case len(lead) < indent || name == "" || strings.HasSuffix(lead, "- ") || strings.HasPrefix(name, "data:"):
			return values, fields
		default:
			if inData {
				first = at
			}
			fields, inData = append(fields, content), false
		}
	}
	return values, fields
}
