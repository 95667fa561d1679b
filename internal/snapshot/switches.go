package snapshot

import (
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

// knownSwitch is matched against a line in lower case, without its indentation.
type knownSwitch struct {
	rule scenario.Rule
	// word is in every line that matches. Looking for it first saves most of the time.
	word    string
	pattern *regexp.Regexp
	// fileEnds and follows, if given, are the end of the file's name and the line before.
	fileEnds, follows string
}

const (
	isOn  = `["']?\s*[=:]\s*["']?(true|yes|1)\b`
	isOff = `["']?\s*[=: ]\s*["']?(false|no|0)\b`
	// isGiven also takes a flag without a value.
	isGiven = `(` + isOn + `|["']?(\s|,|$)+([^=:\s]|$))`
	skipped = `skip[-_]?(tls[-_]?|ca[-_]?|client[-_]san[-_])?verif(y|ication)`
)

func check(word, pattern string) knownSwitch {
	return knownSwitch{rule: scenario.Verification, word: word, pattern: regexp.MustCompile(pattern)}
}

func (k knownSwitch) in(fileEnds string) knownSwitch {
	k.fileEnds = fileEnds
	return k
}

var knownSwitches = []knownSwitch{
	check("skip", skipped+isOn+`|--[a-z-]*`+skipped+isGiven),
	// The first part leaves out skip-tls-verify, for which false is the safe value.
	check("verify", `((^|[^-_a-z]|[^p][-_])(tls|ssl)[-_]?verify|verify[-_](peer|host|ssl))`+isOff),
	check("validate_certs", `validate_certs`+isOff),
	check("checking", `host_?key_?checking`+isOff),
	check("gpgcheck", `gpgcheck`+isOff),
	check("insecure", `\binsecure`+isOn+`|--[a-z-]*insecure-tls`+isGiven+`|insecure[-_]registr(y[= ]+\w|ies\W+\[\s*["'\w])`),
	check("tls", `auto[-_]tls`+isGiven),
	check("trusted=yes", `\[[^]]*trusted=yes`),
	check("allowunauthenticated", `allowunauthenticated\W+(true|1)`),
	check("", `^(-*insecure|-k)$`).in("curlrc"),
	check("", `^check[-_]certificate *= *off`).in("wgetrc"),
	check("http://", `^(\[host\.|server\s*=|endpoint\s*=).*["']http://`).in(".toml"),
	{rule: scenario.Access, word: "alwaysallow", pattern: regexp.MustCompile(`^mode: *"?alwaysallow|authorization-mode\W+[a-z,]*alwaysallow`)},
	{rule: scenario.Access, word: "enabled", pattern: regexp.MustCompile(`^enabled: *true`), fileEnds: "config.yaml", follows: "anonymous:"},
}

func switchesIn(file, text string) (found []setting) {
	lower := strings.ToLower(text)
	likely := slices.DeleteFunc(slices.Clone(knownSwitches), func(k knownSwitch) bool {
		return !strings.HasSuffix(file, k.fileEnds) || !strings.Contains(lower, k.word)
	})
	if len(likely) == 0 {
		return nil
	}
	var section, before string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		lower, shown := strings.ToLower(line), section+line
		if line[0] == '[' && strings.HasSuffix(line, "]") {
			section, shown = line+" ", line
		}
		matches := func(k knownSwitch) bool {
			return strings.Contains(lower, k.word) && (k.follows == "" || k.follows == before) && k.pattern.MatchString(lower)
		}
		if i := slices.IndexFunc(likely, matches); i >= 0 {
			found = append(found, setting{likely[i].rule, shown})
		}
		before = lower
	}
	return found
}
