package kubespray

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheUsersGroupsAreNeverReplacedOrAddedTo(t *testing.T) {
	const (
		hosts  = "[all]\nnode1\nnode2\n"
		usual  = "[kube_control_plane]\nnode1\n[etcd]\nnode1\n[kube_node]\nnode1\nnode2\n"
		theirs = "[kube_control_plane]\nnode2\n"
	)
	work := folder(t, map[string]string{"kubespray/cluster.yml": "", "inventory.ini": hosts})
	// Ansible is two functions, of which the first finds hosts in any group that the inventory has.
	script := "ansible() { echo \"hosts ($(grep -c kube_ ../inventory.ini)):\"; }; exec() { cat ../groups.ini; }\n" +
		strings.ReplaceAll(launcher{}.script(), "/work", work)
	for _, step := range []struct{ file, text, want string }{
		{"inventory.ini", hosts, usual},
		{"inventory.ini", hosts + theirs, ""},
		{"inventory.ini", hosts, usual},
		{"groups.ini", theirs, theirs},
		{"inventory.ini", hosts, theirs},
	} {
		if err := os.WriteFile(filepath.Join(work, step.file), []byte(step.text), 0o600); err != nil {
			t.Fatal(err)
		}
		printed, err := exec.CommandContext(t.Context(), "bash", "-c", script).CombinedOutput()
		groups := string(printed)
		if strings.HasPrefix(groups, "#") {
			_, groups, _ = strings.Cut(groups, "\n")
		}
		if err != nil || groups != step.want {
			t.Errorf("after %+v the play gets %q (%v)", step, groups, err)
		}
	}
}
