package redact

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// deepestEncoding reaches a key in a Secret in a Helm release, which is itself encoded twice.
	deepestEncoding = 4
	shortestEncoded = 8
	// narrowestWrap is the fewest columns at which a program wraps base64.
	narrowestWrap = 60
	mostUnpacked  = 1 << 20
)

// encoded is base64 that holds text. It is hidden whole if that text has a credential.
type encoded struct {
	span
	content scanned
}

var (
	wrappedLine = regexp.MustCompile(`^((?:\r?\n|\\+n)[ \t#]*)[\w+/-]+={0,2}(?:[\r\n"']|\\|$)`)
	anyBreak    = regexp.MustCompile(`\\+n|[\s#]`)
)

func inBase64(text string, seen *valueSet, depth int) []encoded {
	var found []encoded
	for at := 0; at < len(text) && depth < deepestEncoding; at++ {
		if !isBase64Byte(text[at]) {
			continue
		}
		start := at
		at = endOfBase64(text, at)
		if start = afterEscape(text, start, at); at-start < shortestEncoded {
			continue
		}
		content, isText := decodeBase64(text[start:at])
		if !isText && !strings.HasPrefix(text[start:], "H4sI") { // gzip, which needs its further lines
			continue
		}
		if end := endOfWrapped(text, start, at); end > at {
			if whole, wholeIsText := decodeBase64(anyBreak.ReplaceAllString(text[start:end], "")); wholeIsText {
				content, at = whole, end
			}
		}
		found = append(found, encoded{span{start: start, end: at}, scan(content, seen, depth+1)})
	}
	return found
}

func isBase64Byte(c byte) bool {
	return isAlphanumeric(c) || c == '+' || c == '/' || c == '-' || c == '_'
}

func endOfBase64(text string, at int) int {
	for at < len(text) && isBase64Byte(text[at]) {
		at++
	}
	for padding := 0; padding < 2 && at < len(text) && text[at] == '='; padding++ {
		at++
	}
	return at
}

// endOfWrapped follows base64 from its first line to its last.
func endOfWrapped(text string, start, end int) int {
	for end-start >= narrowestWrap && text[end-1] != '=' {
		line := wrappedLine.FindStringSubmatch(text[end:min(len(text), end+nearby)])
		if line == nil {
			break
		}
		start = end + len(line[1])
		end = endOfBase64(text, start)
	}
	return end
}

// decodeBase64 reads either alphabet, and gzip inside it, as far as they go: output is often cut short.
func decodeBase64(text string) (content string, isText bool) {
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(text, "-_") {
		encoding = base64.RawURLEncoding
	}
	decoded, _ := encoding.DecodeString(strings.TrimRight(text, "="))
	content = string(decoded)
	if strings.HasPrefix(content, "\x1f\x8b") {
		if packed, err := gzip.NewReader(strings.NewReader(content)); err == nil {
			decoded, _ = io.ReadAll(io.LimitReader(packed, mostUnpacked))
			content = string(decoded)
		}
	}
	// Its start decides, so that a stray byte further on does not shield a file.
	const judged = 40
	for at, r := range content {
		if at >= judged {
			break
		}
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return "", false
		}
	}
	return content, content != ""
}
