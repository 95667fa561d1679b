package snapshot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

func listed(changes []result.Change) string {
	var text string
	for _, change := range changes {
		text += change.String() + "\n" + change.Diff
	}
	return text
}

func TestChangesAreFewAndPlain(t *testing.T) {
	bed := fakeBed{disk: disk{"/etc/app.conf": "a\nb\nc\nd\n", "/opt/bin/ 755": ""}}
	many, chowned := disk{"/root/saved/ 700": "", "/root/saved/pki/ 700": ""}, disk{}
	for i := range 6 {
		bed.disk[fmt.Sprint("/opt/bin/", i)], chowned[fmt.Sprint("/opt/bin/", i, " 755")], many[fmt.Sprint("/root/saved/pki/", i)] = "\x00", "\x00", "x"
	}
	for want, changes := range map[string]disk{
		"": {"/tmp/scratch": "x"},
		"node1: changed /etc/app.conf\n@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n":                                       {"/etc/app.conf": "a\nB\nc\nd\n"},
		"node1: removed /etc/app.conf\n":                                                                        {"/etc/app.conf": deleted},
		"node1: added /etc/app.old (mode 0644, owner root:root; a copy of /etc/app.conf)\n":                     {"/etc/app.old": "a\nb\nc\nd\n"},
		"node1: added /etc/d/x (mode 0644, owner root:root)\n@@ -0,0 +1 @@\n+x\n":                               {"/etc/d/ 755": "", "/etc/d/x": "x"},
		"node1: added 6 files in /root/saved\n":                                                                 many,
		"node1: changed 6 files in /opt/bin (now mode 0755, owner root:root; was mode 0644, owner root:root)\n": chowned,
	} {
		got, nodes := Changes(bed.take(t), nil, bed.with(changes).take(t), nil)
		if listed(got) != want || slices.Equal(nodes, []string{"node1"}) != (want != "") {
			t.Errorf("got on %q:\n%swant:\n%s", nodes, listed(got), want)
		}
	}
}

func TestWhatTheControlDoesTooIsLeftOut(t *testing.T) {
	ca, _ := authority(t)
	otherCA, _ := authority(t)
	running := func(b fakeBed, id string) fakeBed {
		b.sections = map[string]string{"processes": daemon(id, "app", "--port=80"), "units": "app.service loaded active running\n"}
		return b
	}
	start := fakeBed{disk: disk{"/etc/app.conf": "good\n"}}
	usual := UsualOf(running(start, "5").take(t), running(start, "5").with(disk{"/etc/ca.crt": ca, "/etc/ran": "at 2026-01-02T03:04:05Z\n", "/etc/out": "a\n", "/etc/c-2026-01-02-03-04-05": "c"}).take(t))
	broken := start.with(disk{"/etc/app.conf": "bad\n", "/etc/c-2026-01-02-03-04-06": "c"})
	cured := running(start, "9").with(disk{"/etc/ca.crt": otherCA, "/etc/ran": "at 2026-01-02T03:09:09Z\n", "/etc/out": "b\n", "/etc/c-2026-01-02-03-09-09": "c"})
	got, _ := Changes(broken.take(t), nil, cured.take(t), usual)
	if want := "node1: changed /etc/app.conf\n@@ -1 +1 @@\n-bad\n+good\nnode1: added /etc/out (mode 0644, owner root:root)\n@@ -0,0 +1 @@\n+b\n"; listed(got) != want {
		t.Errorf("got:\n%swant:\n%s", listed(got), want)
	}
	got, _ = Changes(broken.take(t), broken.with(disk{"/etc/ca.crt": otherCA}).take(t), cured.take(t), usual)
	if !strings.Contains(listed(got), "added /etc/ca.crt") {
		t.Errorf("what the fix did itself is left out of:\n%s", listed(got))
	}
	// Starting it by hand shows as no change, and must still outlast a reboot.
	if got, nodes := Changes(start.take(t), nil, running(start, "9").take(t), usual); len(got) > 0 || len(nodes) != 1 {
		t.Errorf("got %q on %q", got, nodes)
	}
}

func TestAnObjectIsShownAsYAMLAndNotWhileItsServerIsDown(t *testing.T) {
	with := func(replicas string) *State {
		return fakeBed{objects: []string{named("Deployment", "a", "d", "1", `, "spec": {"replicas": `+replicas+`}, "status": {"ready": `+replicas+`}`)}}.take(t)
	}
	got, nodes := Changes(with("1"), nil, with("2"), nil)
	if want := "cluster: changed Deployment a/d\n@@ -2,2 +2,2 @@\n spec:\n-    replicas: 1\n+    replicas: 2\n"; listed(got) != want || nodes != nil {
		t.Errorf("got on %q:\n%s", nodes, listed(got))
	}
	if got, _ := Changes(fakeBed{}.take(t), nil, with("1"), nil); got != nil {
		t.Errorf("an object that could not be seen before is listed: %s", listed(got))
	}
}

func TestACandidateIsComparedWithTheBase(t *testing.T) {
	long := strings.Repeat("/folder", 10)
	base := fakeBed{disk: disk{"/etc/machine-id": strings.Repeat("a1", 16), "/etc/app.conf": long + "a\n", long + "one.tf": "1", long + "two.tf": "2"}}
	candidate := base.with(disk{"/etc/machine-id": strings.Repeat("b2", 16), "/etc/app.conf": long + "b\n"})
	if got := listed(Differences(base.take(t), candidate.take(t), nil, nil)); got != "node1: changed /etc/app.conf\n@@ -1 +1 @@\n-"+long+"a\n+"+long+"b\n" {
		t.Errorf("got:\n%s", got)
	}
}

func TestNoChangeShowsASecret(t *testing.T) {
	random := rand.New(rand.NewPCG(26, 1))
	for range 20 {
		var values [2]string
		for i := range values {
			for range 12 + random.IntN(30) {
				values[i] += string("abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"[random.IntN(56)])
			}
		}
		with := func(value string) *State {
			return fakeBed{
				disk: disk{
					"/etc/app/login 600": value, "/etc/app/db.password": value, "/work/vars.yaml": "a: 1\nvsphere_password: " + value + "\n",
					"/etc/tls.pem":        "-----BEGIN RSA PRIVATE KEY-----\n" + value + "\n-----END RSA PRIVATE KEY-----\n",
					"/etc/admin.conf 600": "apiVersion: v1\nkind: Config\nusers:\n- user:\n    token: " + value + "\n",
					"/etc/secret.yaml":    "apiVersion: v1\nkind: Secret\nstringData:\n  a: 1\n  b: 2\n  note: " + value + "\n",
				},
				objects:  []string{named("Secret", "a", "s", "1", `, "data": {"note": "`+value+`"}`)},
				sections: map[string]string{"processes": daemon("1", "app", "--db-password="+value)},
			}.take(t)
		}
		for _, before := range []*State{with(values[0]), fakeBed{objects: []string{}}.take(t)} {
			changes, _ := Changes(before, nil, with(values[1]), nil)
			if got := listed(changes); len(changes) != 8 || strings.Contains(got, values[0]) || strings.Contains(got, values[1]) {
				t.Fatalf("%q or %q shows, or a change is missing, in:\n%s", values[0], values[1], got)
			}
		}
	}
}
