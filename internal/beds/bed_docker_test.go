//go:build docker

package beds

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

func start(t *testing.T, spec bed.Spec) *Running {
	t.Helper()
	lab, err := Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		closeErr := lab.Close(ctx)
		if left, err := lab.engine.Objects(ctx, docker.RunLabel, lab.run.ID); len(left) > 0 || errors.Join(closeErr, err) != nil {
			t.Errorf("left behind: %v (%v)", left, errors.Join(closeErr, err))
		}
	})
	blueprint, err := lab.Prepare(t.Context(), spec, nil, func(note string) { t.Log(note) })
	if err != nil {
		t.Fatal(err)
	}
	started, err := blueprint.Start(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return started.(*Running)
}

func prints(t *testing.T, r *Running, machine, script string) string {
	t.Helper()
	out, err := r.set.Exec(t.Context(), machine, script, "")
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(out)
}

func TestBedsAreFencedAndConfined(t *testing.T) {
	// The only address that is ever tried is that of our own second bed.
	outside := prints(t, start(t, bed.Spec{Kind: bed.Hosts, Nodes: 1}), "node1", "hostname --all-ip-addresses")
	for _, kind := range []bed.Kind{bed.Hosts, bed.Cluster} {
		t.Run(string(kind), func(t *testing.T) {
			r := start(t, bed.Spec{Kind: kind, Nodes: 2})
			for _, machine := range r.set.All() {
				checkFence(t, r, machine, "fence", outside)
				found, err := r.lab.engine.ContainerInspect(t.Context(), r.set.Container(machine), client.ContainerInspectOptions{})
				if err != nil || found.Container.HostConfig.Privileged {
					t.Errorf("%s is privileged (%v)", machine, err)
				}
			}
			for script, want := range map[string]string{
				"[ -w /proc/sys/kernel/hostname ] || [ -w /proc/sys/vm/swappiness ] || [ -w /proc/sys/fs/file-max ] || echo read-only": "read-only",
				// Without the filter, the kernel would answer that there is no such file.
				`python3 -c 'import ctypes, os; ctypes.CDLL(None, use_errno=True).swapoff(b"/absent"); print(os.strerror(ctypes.get_errno()))'`: "Operation not permitted",
				// SYS_MODULE is bit 16, and SYS_TIME bit 25.
				"echo $(( 0x$(sed -n 's/^CapBnd:\\t//p' /proc/1/status) & (1 << 16 | 1 << 25) ))": "0",
			} {
				if got := prints(t, r, "node2", script); got != want {
					t.Errorf("%s: got %q, want %q", script, got, want)
				}
			}
			if id := prints(t, r, "node1", "cat /etc/machine-id"); id == prints(t, r, "node2", "cat /etc/machine-id") {
				t.Errorf("both nodes have the machine ID %q", id)
			}
			if kind == bed.Cluster {
				checkPodsReachEachOther(t, r, outside)
				checkNamesNeedNoRulesOfDockers(t, r)
				checkKeeping(t, r)
			}
		})
	}
}

// Docker copies all that is in /var for every node.
func TestANodeGetsNoArchivesOfItsUnpackedPodImages(t *testing.T) {
	r := start(t, bed.Spec{Kind: bed.Cluster, Nodes: 1})
	if large := prints(t, r, "node1", "find /var/lib/containerd/io.containerd.content.v1.content -type f -size +1M"); large != "" {
		t.Errorf("the node has these archives:\n%s", large)
	}
}

func TestAScriptGetsTheTimeScaleHoweverItIsRun(t *testing.T) {
	t.Setenv("KUBEREPRO_TIME_SCALE", "2.1")
	r := start(t, bed.Spec{Kind: bed.Hosts, Nodes: 1})
	const script = "printenv TIME_SCALE; on node1 'printenv TIME_SCALE'"
	if ran, err := r.run(t.Context(), machines.Console, script, ""); ran.Stdout != "3\n3\n" {
		t.Errorf("as a step: got %q (%v), want 3 on the console and on the node", ran.Printed, err)
	}
	shell := r.ShellCommand(false, []string{"bash", "-c", script})
	if out, err := exec.CommandContext(t.Context(), shell[0], shell[1:]...).Output(); string(out) != "3\n3\n" {
		t.Errorf("in a kept bed's shell: got %q (%v), want 3 on the console and on the node", out, err)
	}
}

func TestTheFenceOutlastsAFlushAndAReboot(t *testing.T) {
	outside := prints(t, start(t, bed.Spec{Kind: bed.Hosts, Nodes: 1}), "node1", "hostname --all-ip-addresses")
	r := start(t, bed.Spec{Kind: bed.Hosts, Nodes: 3, Node: image.Image{Packages: []string{"iptables"}}})
	prints(t, r, "node2", "for table in filter nat mangle raw; do iptables -t $table -F; iptables -t $table -X; done")
	checkFence(t, r, "node2", "fence", outside)
	for _, machine := range r.set.All() {
		prints(t, r, machine, "nft flush ruleset")
		checkFence(t, r, machine, "fence_held", outside)
	}

	// Debian's own firewall flushes the rules at every boot.
	const whoAndWhere = "cat /proc/sys/kernel/random/boot_id; hostname --all-ip-addresses"
	before := strings.Fields(prints(t, r, "node2", whoAndWhere))
	prints(t, r, machines.Console, "for node in node1 node2 node3; do on $node 'systemctl enable nftables; reboot' & done; wait")
	if reboots, err := r.Settle(t.Context()); err != nil || reboots == 0 {
		t.Fatalf("got %d reboots, and %v", reboots, err)
	}
	if after := strings.Fields(prints(t, r, "node2", whoAndWhere)); after[0] == before[0] || after[1] != before[1] {
		t.Errorf("the boot's ID and the address were %s, and are %s", before, after)
	}
	prints(t, r, "node2", "systemctl is-active nftables")
	checkFence(t, r, "node2", "fence_held", outside)
}

func refused(t *testing.T, r *Running, machine, table string) string {
	return prints(t, r, machine, "nft list counter inet "+table+" refused | grep packets")
}

func checkFence(t *testing.T, r *Running, machine, table, outside string) {
	connects := func(host string) bool {
		return prints(t, r, machine, "timeout 3 bash -c ': </dev/tcp/"+host+"/22' 2>/dev/null && echo yes || true") == "yes"
	}
	before := refused(t, r, machine, table)
	if !connects("node1") {
		t.Errorf("%s cannot reach its own bed", machine)
	}
	if connects(outside) || refused(t, r, machine, table) == before {
		t.Errorf("%s: the fence did not stop a connection to another bed", machine)
	}
}

func checkPodsReachEachOther(t *testing.T, r *Running, outside string) {
	// CoreDNS runs on the control plane, and this pod on the worker.
	prints(t, r, machines.Console, `kubectl --namespace kube-system rollout status --timeout 2m deployment/coredns
kubectl run probe --image localhost/toolbox:1 -- sleep infinity && kubectl wait --for condition=Ready --timeout 2m pod/probe
dns=$(kubectl --namespace kube-system get pods --selector k8s-app=kube-dns --output 'jsonpath={.items[*].status.podIP}')
for address in $dns; do kubectl exec probe -- busybox nslookup kubernetes.default.svc.cluster.local $address; done`)
	before := refused(t, r, "node2", "fence")
	prints(t, r, machines.Console, "! kubectl exec probe -- busybox nc -w 2 "+outside+" 22")
	if refused(t, r, "node2", "fence") == before {
		t.Error("the fence did not count a pod's connection to another bed")
	}
}

// With its nftables back end, Docker has none of the iptables rules that kind adapts for a node and its pods.
func checkNamesNeedNoRulesOfDockers(t *testing.T, r *Running) {
	server := prints(t, r, "node2", `for chain in DOCKER_OUTPUT DOCKER_POSTROUTING; do iptables -t nat -F $chain; done
getent hosts console >/dev/null
sed -n 's/^nameserver //p' /etc/resolv.conf`)
	prints(t, r, machines.Console, "kubectl exec probe -- busybox nslookup -type=a console. "+server)
}

func checkKeeping(t *testing.T, r *Running) {
	const name = "test-of-keeping"
	home := r.lab.run.Home
	defer func() { _ = home.Forget(name) }()
	if _, err := r.Keep(t.Context(), workspace.Kept{Scenario: name}); err != nil {
		t.Fatal(err)
	}
	if kubeconfig, err := os.ReadFile(filepath.Join(home.KeptDir(name), "kubeconfig")); !strings.Contains(string(kubeconfig), "https://127.0.0.1:") {
		t.Errorf("the kept kubeconfig does not lead to a published port (%v)", err)
	}
	kept, err := home.Kept(name)
	if err == nil {
		_, err = r.lab.Attach(t.Context(), kept, r.set.Spec)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestTheConsoleTellsAFailureFromNoAnswer(t *testing.T) {
	r := start(t, bed.Spec{Kind: bed.Hosts, Nodes: 1})
	ctx, b := t.Context(), bed.At(r)

	const awkward = `it's "$(touch x)" \ é`
	if err := b.Set(ctx, "a.b", "|-\n  "+awkward); err != nil {
		t.Fatal(err)
	}
	if got, err := b.Get(ctx, "a.b"); got != awkward {
		t.Errorf("a variable reads back as %q (%v)", got, err)
	}
	_, err := b.Sudo(ctx, "node1", "echo \"I am $(whoami)\" >&2\nexit 7")
	if failed, ok := errors.AsType[*bed.ExitError](err); !ok || failed.Code != 7 || failed.Output != "I am root\n" {
		t.Errorf("a failure gives %v", err)
	}
	brief, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if _, err = b.Run(brief, "sleep 600"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a hang gives %v", err)
	}

	if _, err := r.lab.engine.ContainerKill(ctx, r.set.Container("node1"), client.ContainerKillOptions{}); err != nil {
		t.Fatal(err)
	}
	if err := r.Alive(ctx); err == nil {
		t.Error("a bed with a dead node is alive")
	}
	if err := r.SaveLogs(ctx); err != nil {
		t.Fatal(err)
	}
	if boot, err := os.ReadFile(filepath.Join(r.transcript.dir, "node1-boot.log")); !strings.Contains(string(boot), "systemd") {
		t.Errorf("the dead node's boot log is %q (%v)", boot, err)
	}
}
