package redact

import (
	"regexp"
	"slices"
	"strings"
)

// kind is the sort of credential that a name promises.
type kind int

const (
	none kind = iota
	// vague is a name such as "key", which mostly holds something else, so its value must look random.
	vague
	// token is also a key or a secret. Such a name often holds the path of a file instead.
	token
	password
	// header holds a scheme and then the credential.
	header
)

var (
	nameParts = regexp.MustCompile(`[A-Z]+[a-z]*|[a-z]+`)
	stems     = []string{"pass", "pw", "token", "secret", "key", "cred", "auth", "cookie", "psk"}
	// wrappers end a name and do not change what it holds, as in client-key-data.
	wrappers = strings.Fields("data value b base hash hex string plain text content contents")
	// attributes follow a credential's word in the name of something about it, as in secretName.
	attributes = strings.Fields(`name names namespace namespaces ref refs file files filename path dir directory url uri endpoint
		id ids uid type kind mode ttl expiration expiry expires timeout lifetime age period length size count version policy
		print stdin prompt auth authentication review reviews request requests controller cleaner signer cache webhook
		enabled enable required changed exists cert usage groups audience audiences issuer provider algorithm format volume
		source store sync syncs manager selector prefix resources resource env error err`)
	// switches start the name of something that is about a credential, as in --ask-become-pass.
	switches = strings.Fields("ask no skip use enable disable has update automount show")
	// otherKeys come before a "key" that opens nothing.
	otherKeys = strings.Fields(`public pub topology label annotation taint toleration node pod object cache sort map primary
		foreign partition routing idempotency index lock lease queue config range start end by unknown duplicate missing gpg authorized`)
)

// kindOf reads a name in any style: CATTLE_TOKEN, --certificate-key, clientSecret or X-Api-Key.
// isLast says that the credential's word ends the name.
func kindOf(name string) (_ kind, isLast bool) {
	lower := strings.ToLower(name)
	if !slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(lower, stem) }) {
		return none, false
	}
	words := nameParts.FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	for len(words) > 1 && slices.Contains(wrappers, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if slices.Contains(switches, words[0]) || name == "PWD" || lower == "nopasswd" {
		return none, false
	}
	for i, word := range slices.Backward(words) {
		isLast = i == len(words)-1
		found := kindOfWord(word)
		if isLast && found == none {
			found = kindOfEnding(name, words)
		}
		if found != none {
			return found, isLast
		}
		if slices.Contains(attributes, word) || strings.HasSuffix(word, "name") {
			break
		}
	}
	return none, false
}

// kindOfWord knows the words that mean a credential anywhere in a name.
func kindOfWord(word string) kind {
	endsIn := func(ends ...string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(word, end) })
	}
	switch {
	case endsIn("password", "passwd", "passphrase"):
		return password
	case endsIn("token", "secret", "apikey", "secretkey", "accesskey", "privatekey", "privkey", "authkey", "sshkey"):
		return token
	}
	return none
}

// kindOfEnding knows the words that mean a credential only at the end of a name.
func kindOfEnding(name string, words []string) kind {
	switch words[len(words)-1] {
	case "pass", "pwd", "pw", "sshpass", "passwords", "requirepass", "storepass", "keypass", "bindpw", "rootpw":
		if name != "PASS" { // a test's outcome
			return password
		}
	case "credential", "credentials", "creds", "psk":
		return token
	case "authorization", "cookie":
		return header
	case "auth":
		return vague
	case "key":
		if name == "key" || name == "Key" || len(words) > 1 && slices.Contains(otherKeys, words[len(words)-2]) {
			return vagueUnlessPublic(words)
		}
		return token
	}
	return none
}

func vagueUnlessPublic(words []string) kind {
	if slices.Contains(words, "public") || slices.Contains(words, "pub") {
		return none
	}
	return vague
}
