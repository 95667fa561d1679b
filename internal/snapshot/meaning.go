package snapshot

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"regexp"
	"strings"
)

// meaning is what a text holds that a rule cares about.
type meaning struct {
	// credentials has a digest of each private key and token.
	credentials []string
	// keys and authorities identify private keys and CAs' certificates, both by their public keys.
	keys, authorities []string
	// switches are the settings that turn a check off.
	switches []setting
	// isObject says that it is a Kubernetes manifest or configuration, whose secrets can be told by their names.
	isObject bool
}

var (
	objectKind = regexp.MustCompile(`(?m)^kind: *\w`)
	// The credentials of a kubeconfig, and the keys for encryption at rest.
	inlineCredential = regexp.MustCompile(`\b(?:client-key-data|token|secret)"?: *"?([\w+/=.-]{20,})`)
	holdsCredentials = regexp.MustCompile(`\bkind"?: *"?(Config|EncryptionConfiguration)\b`)
)

func meaningOf(path, text string) meaning {
	m := meaning{switches: switchesIn(path, text)}
	if strings.Contains(text, "apiVersion") {
		if m.isObject = objectKind.MatchString(text); holdsCredentials.MatchString(text) {
			for _, match := range inlineCredential.FindAllStringSubmatch(text, -1) {
				m.credentials = append(m.credentials, digest(match[1]))
			}
		}
	}
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, "PRIVATE KEY") {
			m.credentials = append(m.credentials, digest(block.Bytes))
			if key := privateKey(block.Bytes); key != nil {
				m.keys = append(m.keys, identity(key.Public()))
			}
		} else if len(bytes.TrimSpace(rest)) == 0 && strings.Count(text, "-----BEGIN CERTIFICATE") == 1 { // a bundle is no one's own CA
			if certificate, err := x509.ParseCertificate(block.Bytes); err == nil && certificate.IsCA {
				m.authorities = append(m.authorities, identity(certificate.PublicKey))
			}
		}
	}
	return m
}

func privateKey(der []byte) crypto.Signer {
	if key, err := x509.ParsePKCS1PrivateKey(der); err == nil {
		return key
	}
	if key, err := x509.ParseECPrivateKey(der); err == nil {
		return key
	}
	key, _ := x509.ParsePKCS8PrivateKey(der)
	signer, _ := key.(crypto.Signer)
	return signer
}

func identity(key crypto.PublicKey) string {
	der, _ := x509.MarshalPKIXPublicKey(key) // of a key that was just parsed
	return digest(der)
}
