package redact

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func commented(text string) string { return "# " + strings.ReplaceAll(text, "\n", "\n# ") }

func TestNoCaseIsPublished(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		whole := strings.ReplaceAll(string(content), "\r\n", "\n")
		for _, c := range strings.Split(whole, "\n# hide: ")[1:] {
			secret, text, _ := strings.Cut(c, "\n")
			if !strings.Contains(text, secret) {
				t.Fatalf("%s: %s is not in its text", file, secret)
			}
			for _, form := range []string{text, commented(text), strings.ReplaceAll(text, "\n", "\r\n")} {
				got := Secrets(form)
				if strings.Contains(got, secret) {
					t.Errorf("%s: %s is left in\n%s", file, secret, got)
					break
				}
				if again := Secrets(got); again != got {
					t.Errorf("%s\nthen became\n%s", got, again)
					break
				}
			}
		}
	}
}

// The tokens are made here, since a forge refuses a commit that holds their like.
func TestProvidersTokensNeedNoName(t *testing.T) {
	const capitals, digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "234567"
	source := rand.New(rand.NewPCG(1, 2))
	random := func(length int, alphabet string) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabet[source.IntN(len(alphabet))]
		}
		return string(text)
	}
	mixed := capitals + strings.ToLower(capitals) + digits
	for _, secret := range []string{
		"ghp_" + random(36, mixed), "github_pat_" + random(82, mixed), "glpat-" + random(20, mixed), "AKIA" + random(16, capitals),
		"AIza" + random(35, mixed), "hvs." + random(95, mixed), "dop_v1_" + random(64, "abcdef"+digits), "npm_" + random(36, mixed),
		"xoxb-" + random(12, digits) + "-" + random(12, digits) + "-" + random(24, mixed), "sha256~" + random(43, mixed),
		"AGE-SECRET-KEY-1" + random(58, "QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L"), "https://hooks.slack.com/services/" + random(44, mixed),
	} {
		for _, around := range []string{"it sent «» to the server", `{"args": ["«»", "x"]}`, `(«»), again`, `"out": "one\n«»\ntwo"`} {
			if got := Secrets(strings.Replace(around, "«»", secret, 1)); got != strings.Replace(around, "«»", Mark, 1) {
				t.Errorf("%s in %s became %s", secret, around, got)
			}
		}
	}
}

func TestOnlyASecretsValuesGo(t *testing.T) {
	for _, c := range []string{
		"items:\n- data:\n    mode: ipvs\n  kind: ConfigMap\n- data:\n    a: «YWJj»\n  kind: Secret\n  metadata:\n    name: x\n- data:\n    mode: ipvs\n  kind: ConfigMap\n",
		"kind: Secret\ndata:\n  a: «YWJj»\n---\nkind: ConfigMap\ndata:\n  mode: ipvs\n",
		`[{"data":{"mode":"ipvs"},"kind":"ConfigMap"},{"data":{"a":"«YWJj»"},"kind":"Secret","metadata":{"name":"x"}}]`,
		"data:\n  mode: ipvs\nkind: ConfigMap\nmetadata:\n  ownerReferences:\n  - kind: Secret\n",
		"kind: Secret\ndata:\n  namespace: «a3ViZS1zeXN0ZW0=»\n  node: «bm9kZTE=»\n  made: $(date)\nmetadata:\n  namespace: kube-system\n  name: node1\n",
		"--token «registration» ends the registration",
	} {
		checkMarked(t, c)
	}
}

func BenchmarkSecrets(b *testing.B) {
	const journal = `2026-01-02T10:00:00.123456+00:00 node1 kubelet[812]: I0102 10:00:00.123456 812 reconciler_common.go:251] "operationExecutor.VerifyControllerAttachedVolume started for volume \"kube-api-access-x7k2p\" (UniqueName: \"kubernetes.io/projected/0b1f6c1e-8a54-4c0e-9d57-3f2a7c9e1b44-kube-api-access-x7k2p\")" pod="kube-system/coredns-5d78c9869d-k2x9z"
2026-01-02T10:00:01.123456+00:00 node1 containerd[301]: time="2026-01-02T10:00:01Z" level=info msg="StartContainer for \"9f2c4e7a1b8d3c6f5e0a9b7d2c4f6e8a1b3d5c7f9e0a2b4d6c8f1e3a5b7d9c0e\" returns successfully"
2026-01-02T10:00:02.123456+00:00 node1 systemd[1]: Started kubelet.service - kubelet: The Kubernetes Node Agent.
2026-01-02T10:00:03.123456+00:00 node1 agent[77]: failed to get token: connection refused, key="kube-system/ca" password=Kx81hunter2
`
	noise := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	blob := base64.StdEncoding.EncodeToString(noise)
	var secrets strings.Builder
	for at := 0; secrets.Len() < 4<<20; at += 80 {
		fmt.Fprintf(&secrets, "- apiVersion: v1\n  data:\n    a: %s\n    b: %s\n  kind: Secret\n  metadata:\n    name: x\n", blob[at:at+40], blob[at+40:at+80])
	}
	for name, text := range map[string]string{
		"a line": journal[:300], "journal": strings.Repeat(journal, 4<<20/len(journal)), "base64": blob, "Secrets": secrets.String(),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Secrets(text)
			}
		})
	}
}
