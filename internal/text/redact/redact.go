// Package redact takes credentials out of text that is saved or published.
package redact

import "regexp"

var secrets = []*regexp.Regexp{
	// A private key. One whose end was cut off is taken as far as it looks like one.
	regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----(?:(?s:.*?)-----END [A-Z ]*PRIVATE KEY-----|(?:[\s#]+[A-Za-z0-9+/=]{16,})*)`),
	// The same in base64, as kubeconfigs and Secrets hold it: "-----BEGIN " and then RSA, EC, PRIVATE or OPENSSH.
	regexp.MustCompile(`LS0tLS1CRUdJTiB(?:SU0Eg|FQyB|QUklW|PUEVO)[A-Za-z0-9+/=]*`),
	// A service account's token, and kubeadm's bootstrap token.
	regexp.MustCompile(`eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}`),
	regexp.MustCompile(`\b[a-z0-9]{6}\.[a-z0-9]{16}\b`),
	// A Ceph key.
	regexp.MustCompile(`\bAQ[A-Za-z0-9+/]{36}==`),
}

// Secrets replaces private keys and tokens.
func Secrets(text string) string {
	for _, secret := range secrets {
		text = secret.ReplaceAllLiteralString(text, "[redacted]")
	}
	return text
}
