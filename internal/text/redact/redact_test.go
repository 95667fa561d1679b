package redact

import (
	"encoding/base64"
	"encoding/pem"
	"regexp"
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

// Each credential is between « and ».
var credentials = []string{
	`ansible_become_password=«hunter2»`,
	`node1 ansible_ssh_pass=«hunter2» ansible_user=core`,
	`ansible-playbook -e "ansible_become_password=«hunter2»" x.yml`,
	`ansible_become_password: «correct horse battery» # a comment`,
	`#   ansible_become_password: "«a \" b»"`,
	`password: '«it''s»'`,
	"password: |\n  «one\n  two»\nuser: core",
	"password: !vault |\n  «$ANSIBLE_VAULT;1.1\n  6231»\nuser: core",
	"password:\n  «hunter2»\nuser: core",
	"password: '«folded\n  in two»'\nuser: core",
	`{"password": "«$ecret1»"}`,
	`we set ansible_password: «hunter in the vars»`,
	`password=«abc» failed: Read-only file system`,
	`x: {password: «abc», user: core}`,
	`ansible[12]: vars: ansible_password: «correct horse»`,
	"[vars]\npassword = «correct horse»\nuser = core",
	"db_password=«correct horse»\nuser=core",
	`vars set ansible_become_password «hunter2»`,
	`vars set ansible_become_password '«it'"'"'s two»'`,
	`{"user": "core", "ansible_become_password": "«a b»", "rc": 1}`,
	`{"password":«12345»,"rc":1}`,
	`{"msg": "{\"token\": \"«a\\\"b»\", \"rc\": 1}"}`,
	`"{\\\"clientSecret\\\":\\\"«abc»\\\"}"`,
	`{"stdout": "user: core\npassword: «a b»\nrc: 1"}`,
	`{"cmd": "login password=«abc»","rc": 1}`,
	`{'ansible_password': u'«abc»'}`,
	`map[password:«abc» user:core]`,
	`kubeadm join --token «abc» --certificate-key «0123abcd» --control-plane`,
	`kubeadm init --certificate-key=«0123abcd»`,
	`["kubeadm", "--certificate-key", "«0123abcd»"]`,
	"[upload-certs] Using certificate key:\n«0123456789abcdef0123456789abcdef»\n",
	`certificateKey: «0123abcd»`,
	`CATTLE_TOKEN=«abc» CATTLE_ROLE_ETCD=true sh install.sh`,
	`export CATTLE_TOKEN="«abc»"; PGPASSWORD=«a&b;c» psql`,
	"- name: CATTLE_TOKEN\n  value: «abc»\n",
	`{"name":"CATTLE_TOKEN","value":"«abc»"}`,
	`AWS_SECRET_ACCESS_KEY=«/aB3/x+y» DB_PASSWORD_PROD=«abc»`,
	`client-key-data: «YWJj»`,
	`{"auth": "«dXNlcjpodW50ZXIy»"}`,
	`https://user:«p@ss»@proxy:3128/a@b`,
	`https://me@corp.example:«a/b»@proxy`,
	`https:\/\/user:«pass»@proxy`,
	`https://«ghp_0123456789abcdef»@example.com/x.git`,
	`GET /v3/connect?token=«abc»&role=etcd`,
	`curl -H "Authorization: Bearer «abc»" -H 'X-Api-Key: «abc»' -u admin:«abc» url`,
	`Authorization: Basic «YWJj»`,
	`sent Bearer «abc123xyz» to it`,
	`sshpass -p «abc» ssh node1; docker login -u me -p «abc» registry`,
	"\x1b[0;31mpassword\x1b[0m=\x1b[1m«abc»\x1b[0m",
	`Generated password: «hunter2»`,
	`"out": "token\n«abcdef.0123456789abcdef»"`,
}

var withoutBrackets = strings.NewReplacer("«", "", "»", "")

// checkMarked wants all between « and » hidden, and nothing else.
func checkMarked(t *testing.T, marked string) {
	t.Helper()
	want := regexp.MustCompile(`«[^»]*»`).ReplaceAllLiteralString(marked, Mark)
	got := Secrets(withoutBrackets.Replace(marked))
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if again := Secrets(got); again != got {
		t.Errorf("%s then became %s", got, again)
	}
}

func TestCredentialsGoByKind(t *testing.T) {
	for _, c := range credentials {
		checkMarked(t, c)
	}
}

func TestHarmlessTextStays(t *testing.T) {
	for _, text := range []string{
		`secretName: machine-plan`, `kubectl delete secret foo`, `kubeadm init --skip-token-print --upload-certs`,
		`Processing secret machine-plan`, `--service-account-key-file sa.pub`, `token=$(kubectl create token x)`,
		`TOKEN="$(cat file)" PASSWORD=$OTHER KEY=${KEY:-}`, `password: "{{ vault_password }}"`, `--set KEY=VALUE`,
		`curl -H "Authorization: Bearer $token"`, `invalid bearer token, Bearer authentication`, `Bearer realm="x"`,
		`core ALL=(ALL) NOPASSWD: ALL`, `TTY=pts/0 ; PWD=/root ; USER=root`, `cat: /etc/passwd: No such file`,
		`ansible-playbook --ask-become-pass cluster.yml`, `--discovery-token-ca-cert-hash sha256:abc --token-ttl 0`,
		`etcdctl --key=/etc/ssl/etcd/node.pem --key server.key --tls-private-key /etc/kubernetes/key`,
		`key: node-role.kubernetes.io/control-plane`, `topologyKey: kubernetes.io/hostname`, `key="kube-system/coredns-5d8c7"`,
		`failed to get token: connection refused`, `error reading secret: secrets "x" not found`, `secret="kube-system/ca"`,
		"secret:\n  secretName: x", `{"secret": {"secretName": "x"}, "password": null, "token": ""}`,
		`automountServiceAccountToken: false`, `{"prompt": "Password: ", "rc": 1}`, `{"msg": "Missing sudo password"}`,
		`ssh://git@example.com:22/x https://example.com:8443/a@b docker://nginx:1.27@sha256:abc`,
		`the --token flag is required`, `password= user=core`, `if token == other`,
		`docker run --user 1000:1000 x`, `kubectl create rolebinding x --user=system:node:node1`, `kubectl create configmap x --from-literal mode=iptables`,
		`containerd://9f2c4e7a1b8d3c6f5e0a9b7d2c4f6e8a1b3d5c7f9e0a2b4d6c8f1e3a5b7d9c0e`, `note: aGVsbG8gdGhlcmUsIHdvcmxk`,
	} {
		if got := Secrets(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestNoCutLeavesPartOfACredential(t *testing.T) {
	const secret = "QQQQQQQQQQQQQQQQQQQQ"
	for _, text := range []string{
		"a password=" + secret + " b", "a https://user:" + secret + "@host b", "a eyJ" + secret + "." + secret + "." + secret + " b",
		"a -----BEGIN PRIVATE KEY-----\n" + secret + "\n-----END PRIVATE KEY----- b",
	} {
		for cut := 1; cut < len(text); cut++ {
			got := Part("", text[:cut], text[cut:]) + Part(text[:cut], text[cut:], "")
			if strings.Contains(got, "Q") || !strings.HasPrefix(got, "a ") || !strings.HasSuffix(got, " b") {
				t.Errorf("cut at %d: %q", cut, got)
			}
		}
	}
}

func FuzzPart(f *testing.F) {
	for _, c := range credentials {
		f.Add("", withoutBrackets.Replace(c), "")
	}
	f.Fuzz(func(t *testing.T, before, text, after string) {
		if got := Part(before, text, after); got != text && !strings.Contains(got, Mark) {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func BenchmarkALongLineOfNames(b *testing.B) {
	line := strings.Repeat("key=a,token=$(x),-----BEGIN PRIVATE KEY----- ", 8<<10)
	for b.Loop() {
		Secrets(line)
	}
}
