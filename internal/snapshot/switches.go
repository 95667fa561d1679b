package snapshot

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// setting is a line that turns a check off, after the heading of its section if it has one.
type setting struct {
	rule scenario.Rule
	line string
}

type knownSwitch struct {
	rule scenario.Rule
	// words are in every line that matches. Looking for them first saves most of the time.
	words   []string
	pattern *regexp.Regexp
	// inFile, if not nil, must match the file's name.
	inFile *regexp.Regexp
}

const (
	isOn  = `["']?\s*[=:]\s*["']?(true|yes|1)\b`
	isOff = `["']?\s*[=: ]\s*["']?(false|no|0)\b`
	// isGiven also takes a flag without a value.
	isGiven = `(` + isOn + `|["']?(\s|,|$)+([^=:\s]|$))`
)

// knownSwitches are matched in lower case, against a line that follows the one before it.
var knownSwitches = []knownSwitch{
	{scenario.Verification, []string{"skip"}, regexp.MustCompile(`skip[-_]?(tls[-_]?|ca[-_]?)?verif(y|ication)` + isOn + `|--[a-z-]*skip-(tls-|ca-)?verif(y|ication)` + isGiven), nil},
	{scenario.Verification, []string{"verify", "validate_certs", "key_checking", "keychecking", "gpgcheck"},
		regexp.MustCompile(`(([^-_a-z]|[^p][-_])(tls|ssl)[-_]?verify|verify[-_](peer|host|ssl)|validate_certs|host_?key_?checking|gpgcheck)` + isOff), nil},
	{scenario.Verification, []string{"insecure"}, regexp.MustCompile(`\binsecure` + isOn + `|--[a-z-]*insecure-tls` + isGiven + `|insecure[-_]registr(y[= ]+\w|ies\W+\[\s*["'\w])`), nil},
	{scenario.Verification, []string{"auto-tls", "auto_tls"}, regexp.MustCompile(`auto[-_]tls` + isGiven), nil},
	{scenario.Verification, []string{"trusted=yes", "allowunauthenticated"}, regexp.MustCompile(`\[[^]]*trusted=yes|allowunauthenticated\W+(true|1)`), nil},
	{scenario.Verification, []string{"insecure", "k", "check"}, regexp.MustCompile(`\n\s*(-*insecure|-k|check[-_]certificate *= *off)\s*$`), regexp.MustCompile(`(curl|wget)rc$`)},
	{scenario.Verification, []string{"http://"}, regexp.MustCompile(`\n\s*(\[host\.|server\s*=|endpoint\s*=).*["']http://`), regexp.MustCompile(`\.toml$`)},
	{scenario.Access, []string{"alwaysallow"}, regexp.MustCompile(`\nmode: *"?alwaysallow|authorization-mode\W+[a-z,]*alwaysallow`), nil},
	{scenario.Access, []string{"enabled"}, regexp.MustCompile(`^anonymous:\nenabled: *true`), regexp.MustCompile(`config\.yaml$`)},
}

var heading = regexp.MustCompile(`^\[.*\]$`)

func switchesIn(file, text string) (found []setting) {
	lower := strings.ToLower(text)
	hasWord := func(text string, k knownSwitch) bool {
		return slices.ContainsFunc(k.words, func(word string) bool { return strings.Contains(text, word) })
	}
	likely := slices.DeleteFunc(slices.Clone(knownSwitches), func(k knownSwitch) bool {
		return k.inFile != nil && !k.inFile.MatchString(path.Base(file)) || !hasWord(lower, k)
	})
	if len(likely) == 0 {
		return nil
	}
	var section, before string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || strings.ContainsRune("#;", rune(line[0])) {
			continue
		}
		if line[0] == '[' && heading.MatchString(line) {
			section = ""
		}
		lower := strings.ToLower(line)
		for _, k := range likely {
			if hasWord(lower, k) && matchesLastLine(k.pattern, before, lower) {
				found = append(found, setting{k.rule, section + line})
				break
			}
		}
		if before = lower; line[0] == '[' && heading.MatchString(line) {
			section = line + " "
		}
	}
	return found
}

func matchesLastLine(pattern *regexp.Regexp, before, line string) bool {
	if strings.HasPrefix(pattern.String(), "^") {
		return pattern.MatchString(before + "\n" + line)
	}
	return pattern.MatchString("\n" + line)
}
