package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestDiagnose(t *testing.T) {
	isolate(t)
	for name, log := range map[string]string{
		"helm.log": "x\nError: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress \x1b]0;title\x07\n",
		"etcd.log": "Error from server: etcdserver: mvcc: database space exceeded\n",
		// One node's work does not excuse another's idleness.
		"idle.log":    `rancher-system-agent[812]: level=info msg="Starting /v1, Kind=Secret controller"`,
		"busy.log":    "[Applyinator] Applying one-time instructions",
		"nothing.log": "Permission denied\n",
		"maybe.log":   "rafthttp: request cluster ID mismatch (got 1 want 2)\n",
		"refused.log": "The connection to the server 192.0.2.10:6443 was refused\n",
	} {
		if err := os.WriteFile(name, []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]struct {
		code int
		says []string
	}{
		"helm.log":                     {0, []string{"helm.log:2", "roll back", "--force --atomic", "kuberepro run helm-operation-in-progress"}},
		"nothing.log":                  {1, nil},
		"--json nothing.log":           {1, []string{"[]"}},
		"maybe.log":                    {1, []string{"Possibly etcd-cluster-id-mismatch", "journalctl --unit etcd", "kuberepro show etcd-cluster-id-mismatch"}},
		"refused.log":                  {1, []string{"Only a consequence", "crictl logs", "apiserver-removed-flag"}},
		"--json maybe.log refused.log": {1, []string{"[]"}},
		"absent.log":                   {2, []string{"absent.log", "no such file"}},
		".":                            {0, []string{"./helm.log:2", "./etcd.log:1", "./idle.log:1"}},
		"absent.log etcd.log":          {2, []string{"no such file", "etcd-space-exceeded"}},
	} {
		printed, code := kuberepro(t, "diagnose "+args)
		if code != want.code || strings.ContainsAny(printed, "\x1b\x07") {
			t.Errorf("%s: exit %d, want %d and plain text: %q", args, code, want.code, printed)
		}
		for _, text := range want.says {
			if !strings.Contains(printed, text) {
				t.Errorf("%s: %q is not in: %s", args, text, printed)
			}
		}
	}

	if printed, _ := kuberepro(t, "diagnose maybe.log"); strings.Contains(printed, "rm -rf") {
		t.Errorf("a possible match urges a fix: %s", printed)
	}
	var kinds []struct {
		Certainty           string
		Fixes, Next, Causes []json.RawMessage
		Confirm             struct{ Run, Shows string }
	}
	all, code := kuberepro(t, "diagnose --json --possible refused.log maybe.log etcd.log")
	if err := json.Unmarshal([]byte(all), &kinds); err != nil || code != 0 || len(kinds) != 3 ||
		kinds[0].Certainty != "sure" || len(kinds[0].Fixes) == 0 ||
		kinds[1].Certainty != "possible" || len(kinds[1].Fixes) > 0 || kinds[1].Confirm.Run == "" ||
		kinds[2].Certainty != "symptom" || len(kinds[2].Next) == 0 || len(kinds[2].Causes) == 0 {
		t.Errorf("want one answer of each kind, the surest first, and exit 0: exit %d (%v) %s", code, err, all)
	}

	var matches []struct{ Name string }
	printed, _ := kuberepro(t, "diagnose --json etcd.log helm.log etcd.log")
	if err := json.Unmarshal([]byte(printed), &matches); err != nil || len(matches) != 2 || matches[0].Name != "helm-operation-in-progress" {
		t.Errorf("want each scenario once, the longer clue first: %s (%v)", printed, err)
	}
}
