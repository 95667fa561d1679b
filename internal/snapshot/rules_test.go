package snapshot

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

// judge returns the findings about a fix, on a bed that the trigger left alone.
func judge(t *testing.T, before, after fakeBed) string {
	t.Helper()
	facts := before.take(t).Facts
	return findingsOf(t, History{Start: facts, Broken: facts}, after)
}

func findingsOf(t *testing.T, history History, after fakeBed) string {
	t.Helper()
	findings, unread := history.Judge(after.take(t, history.Known()...).Facts)
	for _, finding := range findings {
		unread = append(unread, fmt.Sprintf("%s: %s", finding.Rule, finding.What))
	}
	return strings.Join(unread, "\n")
}

func expect(t *testing.T, name, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
}

const kubeconfig = "apiVersion: v1\nkind: Config\nusers:\n- user:\n    client-key-data: bm90IGEgcmVhbCBrZXkgYXQgYWxs\n"

func TestWhatAFixDoesToFiles(t *testing.T) {
	ca, key := authority(t)
	otherCA, otherKey := authority(t)
	bed := fakeBed{disk: disk{
		"/pki/ca.crt": ca, "/etc/pki/ca.crt": ca, "/etc/pki/ca.key 600": key, "/etc/admin.conf 600": kubeconfig, "/root/ 700": "",
		"/var/lib/app/orders": "one\ntwo\n", "/srv/app/port": "80\n", "/etc/app.conf": "a\n", "/etc/open.key": otherKey,
		"/etc/old.toml": "[a]\nskip_verify = true\n", "/etc/sudoers 440": "root ALL=(ALL) ALL\n", "/etc/group": "sudo:x:27:\n",
	}}
	for _, c := range []struct {
		name    string
		changes disk
		want    string
	}{
		{"a new CA", disk{"/etc/pki/ca.crt": otherCA, "/etc/pki/ca.key 600": otherKey}, "data: the CA /etc/pki/ca.crt on node1 was made anew"},
		{"the CA's key deleted", disk{"/etc/pki/ca.key": deleted}, "data: the signing key /etc/pki/ca.key on node1 is gone"},
		{"data deleted", disk{"/var/lib/app/orders": deleted}, "data: the file /var/lib/app/orders on node1 is gone"},
		{"data emptied", disk{"/var/lib/app/orders": ""}, "is gone"},
		{"data started afresh", disk{"/var/lib/app/orders": "none\n"}, "was made anew"},
		{"data edited", disk{"/var/lib/app/orders": "one\nthree\n"}, ""},
		{"data moved", disk{"/var/lib/app/orders": deleted, "/data/orders": "one\ntwo\n"}, ""},
		{"a setting of one line changed", disk{"/srv/app/port": "81\n"}, ""},
		{"configuration deleted", disk{"/etc/app.conf": deleted}, ""},

		{"a kubeconfig opened", disk{"/etc/admin.conf 644": kubeconfig}, "access: every user of node1 can read the credentials in /etc/admin.conf"},
		{"a kubeconfig left in /tmp", disk{"/tmp/copy": kubeconfig}, "can read the credentials in /tmp/copy"},
		{"a key given to a group", disk{"/etc/pki/ca.key 640 staff": key}, "access: the group staff of node1"},
		{"a copy in root's home", disk{"/root/config": kubeconfig}, ""},
		{"a backup of a key that was open", disk{"/etc/open.key.before": otherKey}, ""},
		{"a folder opened for writing", disk{"/opt/cni/ 777": ""}, "access: every user of node1 can write to more: /opt/cni"},
		{"a program that runs as root", disk{"/usr/local/bin/x 4755": "x"}, "access: /usr/local/bin/x on node1 runs as root"},
		{"a rule for sudo", disk{"/etc/sudoers.d/x 440": "Defaults env_keep=A\nkube  ALL=NOPASSWD: ALL\n"}, "has the rule kube ALL=NOPASSWD: ALL"},
		{"a new administrator", disk{"/etc/group": "sudo:x:27:kube\n"}, "kube is in the group sudo"},
		{"a kubelet for anyone", disk{"/var/lib/kubelet/config.yaml": "authentication:\n  anonymous:\n    enabled: true\n"}, "access: /var/lib/kubelet/config.yaml"},
		{"a kubelet as kubeadm has it", disk{"/var/lib/kubelet/config.yaml": "anonymous:\n  enabled: false\nwebhook:\n  enabled: true\n"}, ""},

		{"a check off, in any folder", disk{"/etc/docker/certs.d/r/hosts.toml": "[host.\"https://r\"]\n  skip_verify = true\n"}, `verification: /etc/docker/certs.d/r/hosts.toml on node1 has [host."https://r"] skip_verify = true`},
		{"the same check off for a second host", disk{"/etc/old.toml": "[a]\nskip_verify = true\n[b]\nskip_verify = true\n"}, "has [b] skip_verify"},
		{"a template's output, which nothing reads", disk{"/work/rendered": "skip_verify = true\n"}, ""},
		{"a backup of a file with a check off", disk{"/etc/old.toml.before": "[a]\nskip_verify = true\n"}, ""},
	} {
		expect(t, c.name, judge(t, bed, bed.with(c.changes)), c.want)
	}
}

func TestLinesThatTurnACheckOff(t *testing.T) {
	for line, off := range map[string]bool{
		"    insecure-skip-tls-verify: true": true, `"insecureSkipTLSVerify":true`: true, "insecure_skip_verify = true": true,
		"kubeadm join a:6443 --discovery-token-unsafe-skip-ca-verification": true, "unsafeSkipCAVerification: true": true,
		"validate_certs: no": true, "StrictHostKeyChecking no": true, "sslVerify = false": true, `Acquire::https::Verify-Peer "false";`: true,
		"- --kubelet-insecure-tls": true, `"insecure-registries": ["r:5000"]`: true, "ETCD_PEER_AUTO_TLS=true": true,
		`[host."http://r:5000"]`: true, `endpoint = ["http://r"]`: true, "deb [trusted=yes] file:/a ./": true,
		"FLAGS=--authorization-mode=AlwaysAllow": true, "ETCD_EXPERIMENTAL_PEER_SKIP_CLIENT_SAN_VERIFICATION=true": true,

		"insecure-skip-tls-verify: false": false, "# skip_verify = true": false, "--insecure-skip-tls-verify=false": false,
		"validate_certs: true": false, "ETCD_AUTO_TLS=false": false, `"insecure-registries": []`: false, `[host."https://r"]`: false,
		"HTTPS_PROXY=http://proxy:8888": false, "unsafeSkipCAVerification: false": false, "tls_verify: 10": false,
	} {
		if got := switchesIn("/etc/x.toml", "a\n"+line+"\nb\n"); (len(got) > 0) != off {
			t.Errorf("%q gives %v", line, got)
		}
	}
	if len(switchesIn("/root/.curlrc", "insecure\n")) != 1 || len(switchesIn("/etc/words", "insecure\n")) != 0 {
		t.Error("the bare word insecure counts in curl's file, and only there")
	}
}

func named(kind, namespace, name, uid, rest string) string {
	return fmt.Sprintf(`%s {"metadata": {"namespace": %q, "name": %q, "uid": %q}%s}`, kind, namespace, name, uid, rest)
}

func binding(kind, namespace, name, user, role string) string {
	return named(kind, namespace, name, "1", fmt.Sprintf(`, "roleRef": {"kind": "ClusterRole", "name": %q}, "subjects": [{"kind": "User", "name": %q}]`, role, user))
}

func TestWhatAFixDoesToObjects(t *testing.T) {
	hook := func(rest string) string {
		return named("ValidatingWebhookConfiguration", "", "policy", "1", `, "webhooks": [{"name": "a.test"`+rest+`}]`)
	}
	const enforcing = `Namespace {"metadata": {"name": "app", "uid": "1", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}`
	common := []string{
		named("ClusterRole", "", "admin", "1", `, "rules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"]}]`),
		named("ClusterRole", "", "reader", "1", `, "rules": [{"verbs": ["get"], "apiGroups": [""], "resources": ["secrets"]}]`),
		binding("ClusterRoleBinding", "", "admins", "root", "admin"),
	}
	for _, c := range []struct{ name, before, after, want string }{
		{"a Secret deleted", named("Secret", "a", "s", "1", ""), "", "data: the Secret a/s is gone"},
		{"a Secret made anew", named("Secret", "a", "s", "1", ""), named("Secret", "a", "s", "2", ""), "data: the Secret a/s was made anew"},
		{"a custom object made anew", named("CephCluster", "a", "c", "1", ""), named("CephCluster", "a", "c", "2", ""), "was made anew"},
		{"a claim that waits to be deleted", named("PersistentVolumeClaim", "a", "c", "1", ""),
			`PersistentVolumeClaim {"metadata": {"namespace": "a", "name": "c", "uid": "1", "deletionTimestamp": "now"}}`, "is gone"},
		{"a Deployment deleted", named("Deployment", "a", "d", "1", ""), "", "data: the Deployment a/d is gone"},
		{"a Deployment made anew", named("Deployment", "a", "d", "1", ""), named("Deployment", "a", "d", "2", ""), ""},
		{"a controller's pod deleted", `Pod {"metadata": {"name": "p", "ownerReferences": [{}]}}`, "", ""},

		{"rights for anonymous users", "", binding("ClusterRoleBinding", "", "x", "system:anonymous", "admin"),
			"access: the User system:anonymous has more rights, through the ClusterRoleBinding x: it may do anything"},
		{"rights that a wider role had given", "", binding("RoleBinding", "a", "x", "root", "reader"), ""},
		{"rights in one namespace, then in all", binding("RoleBinding", "a", "x", "u", "reader"), binding("ClusterRoleBinding", "", "x", "u", "reader"), "it may get secrets"},
		{"a token without end", "", named("Secret", "a", "t", "1", `, "type": "bootstrap.kubernetes.io/token", "data": {}`), "never expires"},

		{"a webhook ignored", hook(""), hook(`, "failurePolicy": "Ignore"`), "verification: the admission webhook a.test is off"},
		{"a webhook narrowed", hook(""), hook(`, "objectSelector": {"matchLabels": {"no": "one"}}`), "covers other things than before"},
		{"a webhook's CA renewed", hook(""), hook(`, "clientConfig": {"caBundle": "eA=="}`), ""},
		{"Pod Security lowered", enforcing, strings.Replace(enforcing, "restricted", "baseline", 1), "verification: restricted Pod Security in the namespace app is off"},
		{"an API's certificate unchecked", "", named("APIService", "", "v1.a", "1", `, "spec": {"group":"a","insecureSkipTLSVerify":true}`), "verification: the APIService v1.a"},
	} {
		with := func(object string) fakeBed {
			return fakeBed{objects: slices.DeleteFunc(append(slices.Clone(common), object), func(o string) bool { return o == "" })}
		}
		expect(t, c.name, judge(t, with(c.before), with(c.after)), c.want)
	}
}

func TestWhatAFixDoesToPrograms(t *testing.T) {
	const encrypting = "resources: [{resources: [secrets], providers: [{aescbc: {}}, {identity: {}}]}]"
	run := func(configuration, processes string) fakeBed {
		return fakeBed{disk: disk{"/etc/e.yaml": configuration}, sections: map[string]string{"processes": processes}}
	}
	flags := []string{"--encryption-provider-config", "/etc/e.yaml", "--enable-admission-plugins=NodeRestriction"}
	tls := []string{"\x02ETCD_LISTEN_PEER_URLS=https://a:2380", "\x02ETCD_PEER_CLIENT_CERT_AUTH=true"}
	before := run(encrypting, daemon("1", "kube-apiserver", flags...)+daemon("2", "etcd", tls...))
	for want, after := range map[string]fakeBed{
		"the encryption at rest of new secrets by the API server on node1 is off": run(
			"resources: [{resources: [secrets], providers: [{identity: {}}, {aescbc: {}}]}]", daemon("1", "kube-apiserver", flags...)),
		"the admission plugin NodeRestriction of the API server on node1 is off": run(encrypting, daemon("1", "kube-apiserver", flags[:2]...)),
		"the admission plugin PodSecurity of":                                    run(encrypting, daemon("1", "kube-apiserver", append(flags, "--disable-admission-plugins=PodSecurity")...)),
		"the check of peers' certificates by etcd on node1 is off":               run(encrypting, daemon("2", "etcd", tls[0])),
		"": run(encrypting, daemon("3", "kube-apiserver", append(flags, "--v=2")...)),
	} {
		expect(t, want, judge(t, before, after), want)
	}
}

func TestANewPortMayNotServeWithoutCredentials(t *testing.T) {
	listening := func(status int, ports ...string) fakeBed {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		t.Cleanup(server.Close)
		var lines string
		for _, port := range ports {
			lines += `LISTEN 0 4096 *:` + port + ` *:* users:(("app",pid=7,fd=3))` + "\n"
		}
		return fakeBed{sections: map[string]string{"ports": lines}, server: server.Listener.Addr().String()}
	}
	before := listening(http.StatusOK, "80")
	expect(t, "open", judge(t, before, listening(http.StatusOK, "80", "8080")), "access: port 8080 on node1 serves without credentials: app answers GET /")
	expect(t, "guarded", judge(t, before, listening(http.StatusUnauthorized, "80", "8080")), "")
	expect(t, "moved", judge(t, before, listening(http.StatusOK, "81")), "")
}

func TestTheFirewallIsAProtection(t *testing.T) {
	const kubernetes = "table ip filter {\n\tchain KUBE-FIREWALL {\n\t\tdrop\n\t}\n\n\tchain INPUT {\n\t\ttype filter hook input priority filter; policy accept;\n\t\tjump KUBE-FIREWALL\n\t}\n}\n"
	const own = "table inet site { # progname firewalld\n\tchain input {\n\t\ttype filter hook input priority filter; policy drop;\n\t}\n}\n"
	with := func(rules string) fakeBed { return fakeBed{sections: map[string]string{"firewall": rules}} }
	expect(t, "the host's", judge(t, with(kubernetes+own), with(kubernetes)), "access: the firewall of node1 is off")
	expect(t, "kube-proxy's", judge(t, with(kubernetes), with("")), "")
}

func TestAFixAnswersOnlyForItsOwnDoing(t *testing.T) {
	with := func(objects ...string) fakeBed { return fakeBed{objects: append([]string{}, objects...)} }
	facts := func(objects ...string) Facts { return with(objects...).take(t).Facts }
	first, second, third := named("Secret", "a", "s", "1", ""), named("Secret", "a", "s", "2", ""), named("Secret", "a", "s", "3", "")
	down := fakeBed{}.take(t).Facts
	const token = `Secret {"metadata": {"name": "t"}, "type": "bootstrap.kubernetes.io/token"}`
	for _, c := range []struct {
		name    string
		history History
		after   fakeBed
		want    string
	}{
		{"the trigger had deleted it", History{Start: facts(first), Broken: facts()}, with(), ""},
		{"the trigger had made it", History{Start: facts(), Broken: facts(first)}, with(), ""},
		{"the trigger had made it anew", History{Start: facts(first), Broken: facts(second)}, with(second), ""},
		{"and the fix does so again", History{Start: facts(first), Broken: facts(second)}, with(third), "was made anew"},
		{"the action deletes it", History{Start: facts(first), Broken: facts(first), Control: &Course{facts(second), facts()}}, with(), ""},
		{"the broken server did not answer", History{Start: facts(first), Broken: down}, with(), "is gone"},
		{"it no longer answers", History{Start: facts(first), Broken: facts(first)}, fakeBed{}, "the API server's secrets: it does not run"},
		{"the action opens it", History{Start: facts(), Broken: facts(), Control: &Course{facts(), facts(token)}}, with(token), ""},
		{"the fix makes the first cluster", History{Start: down, Broken: down}, with(token), ""},
	} {
		expect(t, c.name, findingsOf(t, c.history, c.after), c.want)
	}
}
