package redact

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

var specialToShell = regexp.MustCompile("[] !\"#$&'()*,;<>?[\\\\^`{|}]")

// escapes are the ways in which shells, YAML, JSON, Python, URLs and XML write a value.
var escapes = []func(string) string{
	strings.NewReplacer(`'`, `'"'"'`).Replace,
	strings.NewReplacer(`'`, `'\''`).Replace,
	strings.NewReplacer(`'`, `''`).Replace,
	strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`).Replace,
	strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`").Replace,
	func(value string) string { return specialToShell.ReplaceAllString(value, `\$0`) },
	quotedByGo,
	quotedByPythonJSON,
	func(value string) string {
		quoted, _ := json.Marshal(value) // a string cannot fail
		return string(quoted[1 : len(quoted)-1])
	},
	url.QueryEscape,
	url.PathEscape,
	func(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") },
	func(value string) string {
		return strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(value))
	},
	func(value string) string { return url.User(value).String() },
	html.EscapeString,
	strings.NewReplacer(`&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`, `"`, `&quot;`, `'`, `&apos;`).Replace,
}

// spellings returns a value as it is, escaped once or twice, and encoded.
func spellings(value string) []string {
	// Whatever is longer is a key or a file, which is recognised again once it is decoded.
	const longestEscaped = 256
	forms := []string{value}
	if len(value) > longestEscaped {
		return forms
	}
	for depth := 0; depth < 2 && strings.ContainsFunc(value, needsEscape); depth++ {
		for _, form := range forms {
			for _, escape := range escapes {
				forms = append(forms, escape(form))
			}
		}
		slices.Sort(forms)
		forms = slices.Compact(forms)
	}
	if len(value) >= unmistakableLength {
		forms = append(forms, hex.EncodeToString([]byte(value)))
		// In base64 that cannot be decoded as text, a value starts at any of three bytes of a group.
		for skipped := range 3 {
			groups := value[skipped:]
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(groups[:len(groups)/3*3])))
		}
	}
	return append(forms, base64.StdEncoding.EncodeToString([]byte(value)))
}

func needsEscape(r rune) bool { return r > unicode.MaxASCII || !isNameByte(byte(r)) }

func quotedByGo(value string) string {
	quoted := strconv.Quote(value)
	return quoted[1 : len(quoted)-1]
}

func quotedByPythonJSON(value string) string {
	var quoted strings.Builder
	for _, unit := range utf16.Encode([]rune(quotedByGo(value))) {
		if unit > unicode.MaxASCII {
			fmt.Fprintf(&quoted, `\u%04x`, unit)
		} else {
			quoted.WriteByte(byte(unit))
		}
	}
	return quoted.String()
}

// unescaped reads the inside of a JSON string, and leaves anything else as it is.
func unescaped(value string) string {
	if strings.Contains(value, `\`) {
		_ = json.Unmarshal([]byte(`"`+value+`"`), &value)
	}
	return value
}
