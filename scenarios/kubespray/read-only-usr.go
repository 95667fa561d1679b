// Package kubespray holds the reports about Kubespray's playbooks.
package kubespray

import (
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/scenarios/internal/spray"
)

// The tag cni selects one harmless task near the end of cluster.yml, which shows that the run got that far.
var etcHosts = spray.Play{Ours: "etchosts.yml", Theirs: "cluster.yml --tags etchosts,cni"}

const (
	inventoryBlock   = "populate_inventory_to_hosts_file"
	localhostAliases = "populate_localhost_entries_to_hosts_file"
)

// ReadOnlyUsr is the scenario read-only-usr.
var ReadOnlyUsr = scenario.Scenario{
	Name:   "read-only-usr",
	Title:  "Kubespray cannot write /etc/hosts where it links into a read-only /usr",
	Report: "https://github.com/kubernetes-sigs/kubespray/issues/12270",
	Cause: "On Flatcar for GCE, /etc/hosts is a link into /usr, which is mounted read-only. Kubespray up to 2.28 " +
		"edits that file twice, and Ansible follows the link.",
	Project: "kubespray",
	Bed:     bed.Spec{Kind: bed.Hosts, Nodes: 1, Files: spray.Files},

	Setup: scenario.OnNodes("install -D -m 644 /etc/hosts /usr/share/gce/hosts; mount -o bind,ro /usr /usr"),
	// Not ln -f: on fuse-overlayfs, removing a link made that way brings back the file under it.
	Trigger: scenario.OnNodes("rm /etc/hosts; ln -s /usr/share/gce/hosts /etc/hosts"),
	Action:  etcHosts.Run,
	// The errno alone is not it: healthy runs on Flatcar print that too, in a task whose failure is ignored.
	Symptom: scenario.Logged("Could not write data to file", "Read-only file system", "/hosts"),
	Health: scenario.Health{
		Means: "the deployment gets past /etc/hosts, localhost resolves, and /usr is still read-only",
		Probe: scenario.All(
			scenario.NodesPrint("the later work", "stat -c %F /root/kube-manifests/kubernetes 2>&1 || true", "directory"),
			scenario.NodesPrint("localhost", `(getent -s files ahostsv4 localhost || true) | sed -n '1s/ .*//p'`, "127.0.0.1"),
			scenario.NodesPrint("/usr", "if [ -w /usr ]; then echo writable; else echo read-only; fi", "read-only"),
		),
	},

	Fixes: []scenario.Fix{
		{
			Name: "turn off both edits, with real booleans", Source: scenario.Suggested,
			Apply: scenario.Steps(scenario.Set(inventoryBlock, "false"), scenario.Set(localhostAliases, "false")),
		},
		{
			Name: "replace the link by a file", Source: scenario.Ours,
			Apply: scenario.OnNodes("cp --remove-destination /usr/share/gce/hosts /etc/hosts"),
		},
	},
	NonFixes: []scenario.NonFix{
		{Name: "turn off only the inventory block", Apply: scenario.Set(inventoryBlock, "false")},
		{
			Name:  "pass both as -e name=false, which makes them strings",
			Apply: scenario.Set(spray.Flags.Name, "-e "+inventoryBlock+"=false -e "+localhostAliases+"=false"),
		},
	},

	Variables: []scenario.Variable{
		{Name: inventoryBlock, Help: "write the inventory's names into /etc/hosts (default true)"},
		{Name: localhostAliases, Help: "write the localhost aliases into /etc/hosts (default true)"},
		spray.Flags,
	},
	Components: etcHosts.Components(),
	StandIns:   []string{spray.StandIn, "Flatcar is Debian with /usr mounted read-only and the same link."},
}
