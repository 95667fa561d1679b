package redact

import (
	"regexp"
	"strings"
	"unicode"
)

// lineBreak is also one in a JSON string, between a JSON list's lines, or before a transcript's comment.
const lineBreak = `(?:[\s#",]|\\+[nr"])+`

// shape matches a credential, which is its group that took part, or else the whole match.
type shape struct {
	*regexp.Regexp
	// unless matches what only looks alike.
	unless *regexp.Regexp
	// only, if set, must match the line too.
	only *regexp.Regexp
}

var shapes = []shape{
	// A private key. One whose end is missing is taken as far as it looks like one.
	{Regexp: regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:(?:-{0,4}[^-])*-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|(?:` + lineBreak + `[A-Za-z0-9+/=]{16,})*)`)},
	// A service account's token, even one that is cut short.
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
	// Rancher's address for importing a cluster, Cilium's IPsec key, and a hashed password.
	{Regexp: regexp.MustCompile(`/v3/import/([a-z0-9]{20,})`)},
	{Regexp: regexp.MustCompile(`\(aes\)\) (?:0x)?([0-9a-f]{32,})`)},
	{Regexp: regexp.MustCompile(`\$(?:[156y]|2[aby]|apr1|argon2id?)\$[\w./=,+]+\$[\w./$+]{16,}`)},
	// What a command printed of a credential's file, or of a Secret's data.
	{Regexp: regexp.MustCompile(`cat ` + credentialFile + `(?:# )?([^\s$]{8,})(?:\r?\n|$)`)},
	{Regexp: regexp.MustCompile(`get secrets?\b[^\n]*\.data\b[^\n]*\n(?:# )?([^\s{]\S{5,})(?:\r?\n|$)`)},
	{Regexp: regexp.MustCompile(`get secrets?\b[^\n]*\.data\b[^\n]*\n(?:# )?(?:\{"|map\[)([^\n]+)[}\]]`)},
}

// commandLines are of programs that take a password under a name that does not say so. Each is tried on the lines
// that hold its keyword.
var commandLines = map[string]shape{
	"curl ":          {Regexp: regexp.MustCompile(` -[a-zA-Z]*[uU] ?` + userAndPassword)},
	"ctr ":           {Regexp: regexp.MustCompile(` -u ` + userAndPassword), unless: notALogin},
	"-user":          {Regexp: regexp.MustCompile(`--(?:proxy-)?user[ =]` + userAndPassword), unless: notALogin},
	"etcdctl ":       {Regexp: regexp.MustCompile(`(?:user add| -u) ` + userAndPassword)},
	"auth ":          {Regexp: regexp.MustCompile(`(?:stats |--)auth ` + userAndPassword)},
	"sshpass ":       {Regexp: regexp.MustCompile(`sshpass -p ?` + shellWord)},
	" login ":        {Regexp: regexp.MustCompile(` login (?:[^|;]*? )?-p[ =]` + shellWord)},
	"mysql":          {Regexp: regexp.MustCompile(`mysql\w* (?:[^|;]*? )?-p` + shellWord)},
	"redis-cli ":     {Regexp: regexp.MustCompile(`redis-cli (?:[^|;]*? )?-a ` + shellWord)},
	"ipmitool ":      {Regexp: regexp.MustCompile(`ipmitool (?:[^|;]*? )?-P ` + shellWord)},
	"htpasswd ":      {Regexp: regexp.MustCompile(`htpasswd (?:-\w+ +)*-\w*b\w* +(?:[^\s|;>&]+ +){1,4}([^\s|;>&]+)`)},
	"chpasswd":       {Regexp: regexp.MustCompile(`(?:(?:echo|printf) (?:-\w+ )?|<<< ?)(?:'"'"'[^\s:]+:(.+?)'"'"'|` + userAndPassword + `)`)},
	"stdin":          {Regexp: regexp.MustCompile(piped + `[^|;]*(?:--password-stdin|passwd --stdin)`)},
	"sudo -S":        {Regexp: regexp.MustCompile(piped + `sudo -S`)},
	" -pass":         {Regexp: regexp.MustCompile(` -pass\w* pass:` + shellWord)},
	" alias set ":    {Regexp: regexp.MustCompile(`mc alias set \S+ \S+ \S+ ` + shellWord)},
	"vault ":         {Regexp: regexp.MustCompile(`vault (?:login|operator unseal) ([\w.+/]{8,}=*)(?:\s|$)`)},
	"echo ":          {Regexp: regexp.MustCompile(`echo (?:-n )?` + shellWord + ` *> *` + credentialFile)},
	"@tcp(":          {Regexp: regexp.MustCompile(`\w:([^\s:]+)@tcp\(`)},
	"IDENTIFIED BY":  {Regexp: regexp.MustCompile(`IDENTIFIED BY '([^']+)'`)},
	"system:masters": {Regexp: regexp.MustCompile(`^[# ]*([\w-]{8,}),[\w:-]+,[\w-]+,"?system:masters`)},
	"--from-literal": {Regexp: regexp.MustCompile(`--from-literal[ =](?:'[\w.-]+=([^']+)'|"[\w.-]+=([^"$][^"]*)"|[\w.-]+=` + shellWord + `)`), unless: notSecretLiteral, only: regexp.MustCompile(`secret +generic|^[\s#]*--from-literal`)},
}

var (
	// notALogin is a user with a group, or one of Kubernetes' own.
	notALogin = regexp.MustCompile(`[ =]["']?(?:\d+:\d+|root:root|nobody:\w+|system:\S+)["']?$`)
	// notSecretLiteral is a short word, such as a printed fix gives to a Secret that only has to exist.
	notSecretLiteral = regexp.MustCompile(`\w=[a-z]{1,5}'?$`)
)

const (
	shellWord       = `(?:'([^'\n]+)'|\\*"([^"\n$][^"\n]*?)\\*"|([^\s'"$\\][^\s"]*))`
	credentialFile  = `\S*(?:token|password|passwd\.txt|_pass|secret)(?:\.txt|\.creds)?'?(?:\r?\n|[ ;]|$)`
	piped           = `(?:echo|printf) (?:-n |['"]?%s['"]? )?` + shellWord + ` *\| *`
	userAndPassword = `(?:'[^\s:']+:([^'\n]+)'|\\*"[^\s:"]+:([^"\n$][^"\n]*?)\\*"|[^\s:'"]+:` + shellWord + `)`
)

func byShape(text string) []span {
	spans := append(bootstrapTokens(text), logins(text)...)
	for _, s := range shapes {
		spans = append(spans, s.find(text, 0)...)
	}
	for keyword, s := range commandLines {
		for end := 0; ; {
			at := strings.Index(text[end:], keyword)
			if at < 0 {
				break
			}
			start := strings.LastIndexByte(text[:end+at], '\n') + 1
			line, _, _ := strings.Cut(text[start:], "\n")
			if end = start + len(line); s.only == nil || s.only.MatchString(line) {
				spans = append(spans, s.find(strings.TrimSuffix(line, "\r"), start)...)
			}
		}
	}
	return spans
}

// find returns spans that are moved by offset.
func (s shape) find(text string, offset int) []span {
	var spans []span
	for _, match := range s.FindAllStringSubmatchIndex(text, -1) {
		if s.unless != nil && s.unless.MatchString(text[match[0]:match[1]]) {
			continue
		}
		start, end := match[0], match[1]
		for group := 2; group < len(match); group += 2 {
			if match[group] >= 0 {
				start, end = match[group], match[group+1]
			}
		}
		if !strings.HasPrefix(text[start:], Mark) {
			spans = append(spans, span{start: offset + start, end: offset + end, isPassword: true})
		}
	}
	return spans
}

const bootstrapIDLength = 6

var isBootstrapToken = regexp.MustCompile(`^[a-z0-9]{6}\.[a-z0-9]{16}$`)

// The pattern starts at the dot, since one that starts with a literal is many times faster.
var bootstrapSecret = regexp.MustCompile(`\.[a-z0-9]{16}\b`)

// bootstrapTokens finds kubeadm's tokens: six characters, a dot and sixteen more.
func bootstrapTokens(text string) []span {
	var spans []span
	for _, match := range bootstrapSecret.FindAllStringIndex(text, -1) {
		start := match[0] - bootstrapIDLength
		if start < 0 || strings.Trim(text[start:match[0]], "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			continue
		}
		if before := withoutColourAtEnd(text[:start]); before == "" || !isAlphanumeric(before[len(before)-1]) || strings.HasSuffix(before, `\n`) {
			spans = append(spans, span{start: start, end: match[1]})
		}
	}
	return spans
}

var (
	loginUser     = regexp.MustCompile(`(?:^|[\s"'=:]|\\n)[a-z][a-z0-9._@-]{2,31}$`)
	loginPassword = regexp.MustCompile(`^([\w!#%*+.@^~-]{10,64})(?:[\s"'\\]|$)`)
)

// logins finds user:password, whichever program takes it, if the password looks like nothing else.
func logins(text string) []span {
	var spans []span
	for at := 1; at < len(text)-1; at++ {
		if text[at] != ':' || !isAlphanumeric(text[at+1]) || !isAlphanumeric(text[at-1]) {
			continue
		}
		rest := text[at+1 : min(len(text), at+nearby)]
		if word, _, _ := strings.Cut(rest, " "); !strings.ContainsFunc(word, unicode.IsUpper) {
			continue
		}
		match := loginPassword.FindStringSubmatch(rest)
		if match != nil && looksMadeUp(match[1]) && isDistinctive(match[1], false) && loginUser.MatchString(text[max(0, at-nearby):at]) {
			spans = append(spans, span{start: at + 1, end: at + 1 + len(match[1])})
		}
	}
	return spans
}
