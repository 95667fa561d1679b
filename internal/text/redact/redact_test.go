package redact

import (
	"encoding/base64"
	"encoding/pem"
	"strings"
	"testing"
)

func TestSecrets(t *testing.T) {
	part := strings.Repeat("x", 20)
	secrets := []string{"eyJ" + part + "." + part + "." + part, "abcdef.0123456789abcdef", "AQ" + strings.Repeat("B", 36) + "=="}
	for _, kind := range []string{"RSA PRIVATE KEY", "EC PRIVATE KEY", "PRIVATE KEY", "OPENSSH PRIVATE KEY"} {
		key := strings.TrimSpace(string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: make([]byte, 192)})))
		cutOff := key[:strings.LastIndex(key, "\n")]
		secrets = append(secrets, key, cutOff, strings.ReplaceAll(key, "\n", "\n# "), base64.StdEncoding.EncodeToString([]byte(key)))
	}
	for _, secret := range secrets {
		if got := Secrets("before: " + secret + " (after)"); got != "before: [redacted] (after)" {
			t.Errorf("%.40q became %q", secret, got)
		}
	}
	const harmless = "cp: '/host/opt/cni/bin/.cilium-cni.new' management.cattle.io/v3 -----BEGIN CERTIFICATE-----"
	if got := Secrets(harmless); got != harmless {
		t.Errorf("harmless text became %q", got)
	}
}
