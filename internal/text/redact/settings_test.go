package redact

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"al.essio.dev/pkg/shellescape"
)

func forgetAfter(t *testing.T) {
	t.Cleanup(func() { noted, notedSettings = &valueSet{}, &settingList{} })
}

func TestASettingIsHiddenWhereverItOccurs(t *testing.T) {
	for _, c := range []struct{ name, value, text string }{
		{"vsphere_password", "two words", "a=b, vsphere_password=«two words», c=d, fix.sh"},
		{"vsphere_password", "two words", "vsphere_password=«two words», fix.sh"},
		{"vsphere_password", "two words", "the check wants «two words» in it"},
		{"vsphere_password", "'a, b'", "vsphere_password=«'a, b'», c=d"},
		{"vsphere_password", "a b", "c=d, vsphere_password=«a b»"},
		{"vsphere_password", "abc", `grep «abc» abcdef "x\n«abc»"`},
		{"vsphere_password", "1", "vsphere_password=«1», exit 1 on node1"},
		{"vsphere_password", "123456", "saw «123456» at 91234567"},
		{"vsphere_password", "top #hat", "saw «top #hat»"},
		{"vsphere_password", "top: hat", "saw «top: hat»"},
		{"vsphere_password", `"tab\u0041led"`, "saw «tabAled»"},
		{"vsphere_password", "'$ecret'", "saw «$ecret»"},
		{"vsphere_password", "'{{ vault }}'", "saw {{ vault }}"},
		{"vsphere_password", "''", "saw '' there"},
		{"vsphere_password", "redacted", "saw [redacted]"},
		{"kube_encrypt_secret_data", "true", "kube_encrypt_secret_data=true, it is true"},
		{"kube_network_plugin", "calico", "kube_network_plugin=calico"},
		{"tls_key", "/etc/ssl/a.key", "cannot read /etc/ssl/a.key"},
		{"registry_auth", "[{registry: r.example, username: robot, password: sesame}]", "robot has «sesame» at r.example"},
		{"logins", "- name: DB_PASSWORD\n  value: Kx81hunter", "saw «Kx81hunter»"},
		{"cloud_credentials", "{username: Kx81robot, code: Kx81hunter}", "Kx81robot has «Kx81hunter»"},
		{"db_passwords", "[sesame, swordfish]", "«sesame» or «swordfish»"},
		{"http_proxy", "http://me:Kx81%40hunter@proxy:3128", "proxy refused «Kx81@hunter»"},
		{"signing_key", "|\n  Kx81firstLine\n  Kx81secondLine\n", "# «Kx81firstLine»\n# «Kx81secondLine»\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			forgetAfter(t)
			NoteSetting(c.name, c.value)
			checkMarked(t, c.text)
		})
	}
}

func TestASettingIsHiddenHoweverItIsWritten(t *testing.T) {
	forgetAfter(t)
	inJSON := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte("robot " + text)) }
	writers := []func(string) string{strings.Clone, inJSON, strconv.Quote, url.QueryEscape, shellescape.Quote}
	source, alphabet := rand.New(rand.NewPCG(1, 2)), []rune(` '"\$&<%/:@#é€ab1`)
	for range 50 {
		secret := "QQQ"
		for range 6 {
			secret += string(alphabet[source.IntN(len(alphabet))])
		}
		secret += "QQQ"
		NoteSetting("password", inJSON(secret))
		for _, inner := range writers {
			for _, outer := range writers {
				if got := Secrets("saw " + outer(inner(secret)) + " there"); strings.Contains(got, "Q") {
					t.Fatalf("%s is left in %s", secret, got)
				}
			}
			checkMarked(t, "saw «"+inBase64(inner(secret))+"» there")
		}
	}
}

func TestOnlyNoteRemembers(t *testing.T) {
	forgetAfter(t)
	Secrets("password: Kx81hunter")
	checkMarked(t, "saw Kx81hunter")
	Note("password: Kx81hunter")
	checkMarked(t, "saw «Kx81hunter»")
}
