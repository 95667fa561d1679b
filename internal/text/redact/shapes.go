package redact

import (
	"regexp"
	"strings"
)

// lineBreak is also one in a JSON string, between a JSON list's lines, or before a transcript's comment.
const lineBreak = `(?:[\s#",]|\\+[nr"])+`

// shape matches a credential, which is its group that took part, or else the whole match.
type shape struct {
	*regexp.Regexp
	// unless matches what only looks alike.
	unless *regexp.Regexp
}

var shapes = []shape{
	// A private key. One whose end is missing is taken as far as it looks like one.
	{Regexp: regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:(?:-{0,4}[^-])*-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|(?:` + lineBreak + `[A-Za-z0-9+/=]{16,})*)`)},
	// The same in base64, as kubeconfigs and Secrets hold it: "-----BEGIN " and then RSA, EC, PRIVATE or OPENSSH.
	{Regexp: regexp.MustCompile(`LS0tLS1CRUdJTiB(?:SU0Eg|FQyB|QUklW|PUEVO)[A-Za-z0-9+/=]*`)},
	// A service account's token.
	{Regexp: regexp.MustCompile(`eyJ[\w-]{10,}\.[\w-]{10,}(?:\.[\w-]*)?`)},
	// A Ceph key, a K3s or RKE2 token, and a Rancher API token.
	{Regexp: regexp.MustCompile(`AQ[A-Za-z0-9+/]{36}==`)},
	{Regexp: regexp.MustCompile(`K10[0-9a-f]{64}::[\w:.-]+`)},
	{Regexp: regexp.MustCompile(`token-[a-z0-9]{5}:[a-z0-9]{40,}`)},
	// kubeadm prints this key on a line of its own.
	{Regexp: regexp.MustCompile(`certificate key:` + lineBreak + `([0-9a-f]{32,})`)},
	// A URL's password, or a token in its user's place. A port, or an image's tag before its digest, is neither.
	{
		Regexp: regexp.MustCompile(`:\\*/\\*/(?:[^\s/:"\[]*:([^\s/"]+|[^\s"@]+)|([\w%.~-]{16,}))@(?:sha256:)?`),
		unless: regexp.MustCompile(`@sha256:$|^:[\\/]+[^:]*:(?:\d+[/?,;\\]|\$[{(A-Z_])`),
	},
	{Regexp: regexp.MustCompile(`Bearer +([\w.~+/:=-]{6,})`), unless: regexp.MustCompile(`^Bearer +(?:[A-Z]?[a-z]{1,14}[.:]?|(?:realm|error)=)$`)},
	{Regexp: regexp.MustCompile(`bearer +([\w.~+/:=-]{6,})`), unless: regexp.MustCompile(`^bearer +[A-Za-z_-]{1,19}[.:]?$`)},
	// Programs that take a password under a name that does not say so.
	{Regexp: regexp.MustCompile(`curl [^\n|;]*?(?:-u|-U|--user|--proxy-user)[ =]?` + userAndPassword)},
	{Regexp: regexp.MustCompile(`etcdctl [^\n|;]*?--user[ =]` + userAndPassword)},
	{Regexp: regexp.MustCompile(`sshpass -p ?` + shellWord)},
	{Regexp: regexp.MustCompile(` login (?:[^\n|;]*? )?-p ` + shellWord)},
}

const (
	shellWord       = `(?:'([^'\n]+)'|\\*"([^"\n$][^"\n]*?)\\*"|([^\s'"$\\][^\s"]*))`
	userAndPassword = `(?:'[^\s:']+:([^'\n]+)'|\\*"[^\s:"]+:([^"\n$][^"\n]*?)\\*"|[^\s:'"]+:` + shellWord + `)`
)

func byShape(text string) []span {
	spans := bootstrapTokens(text)
	for _, s := range shapes {
		for _, match := range s.FindAllStringSubmatchIndex(text, -1) {
			if s.unless != nil && s.unless.MatchString(text[match[0]:match[1]]) {
				continue
			}
			found := span{match[0], match[1]}
			for group := 2; group < len(match); group += 2 {
				if match[group] >= 0 {
					found = span{match[group], match[group+1]}
				}
			}
			spans = append(spans, found)
		}
	}
	return spans
}

// The pattern starts at the dot, since one that starts with a literal is many times faster.
var bootstrapSecret = regexp.MustCompile(`\.[a-z0-9]{16}\b`)

// bootstrapTokens finds kubeadm's tokens: six characters, a dot and sixteen more.
func bootstrapTokens(text string) []span {
	const idLength = 6
	var spans []span
	for _, match := range bootstrapSecret.FindAllStringIndex(text, -1) {
		start := match[0] - idLength
		if start < 0 || strings.Trim(text[start:match[0]], "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			continue
		}
		if before := withoutColourAtEnd(text[:start]); before == "" || !isAlphanumeric(before[len(before)-1]) || strings.HasSuffix(before, `\n`) {
			spans = append(spans, span{start, match[1]})
		}
	}
	return spans
}
