//go:build docker

package faults

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// kernelSettings are those that a kubelet, kube-proxy or systemd would change if it could.
func kernelSettings() string {
	var settings string
	for _, key := range []string{"kernel/panic", "kernel/panic_on_oops", "kernel/core_pattern", "kernel/pid_max", "kernel/keys/root_maxkeys",
		"vm/overcommit_memory", "vm/panic_on_oom", "vm/max_map_count", "fs/nr_open", "fs/file-max", "net/netfilter/nf_conntrack_max"} {
		value, _ := os.ReadFile("/proc/sys/" + key)
		settings += key + "=" + string(value)
	}
	return settings
}

func TestSignals(t *testing.T) {
	programs := t.TempDir()
	if _, err := command.Output(t.Context(), "go", "build", "-o", programs, "../../cmd/kuberepro"); err != nil {
		t.Fatal(err)
	}
	clean := func(r *run) {
		if _, err := (command.Command{Args: []string{filepath.Join(programs, "kuberepro"), "clean"}, Env: []string{"KUBEREPRO_HOME=" + r.home}}).Output(t.Context()); err != nil {
			r.t.Error(err)
		}
	}
	before := kernelSettings()
	bystander := start(t, "hosts")
	bystander.await(2, "node1", endless)

	for moment, at := range map[string]struct{ scenario, container, process string }{
		"a build":           {"endless-build", "", endless},
		"a host's start":    {"hosts", "", ""},
		"a cluster's start": {"cluster", "control-plane", "kubeadm init"},
		"a step":            {"hosts", "node1", endless},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			t.Run(signal.String()+" in "+moment, func(t *testing.T) {
				r := start(t, at.scenario)
				r.await(1, at.container, at.process)
				target := r.cmd.Process.Pid
				if signal == syscall.SIGINT {
					target = -target // a terminal sends it to the children too
				}
				if err := syscall.Kill(target, signal); err != nil {
					t.Fatal(err)
				}
				if code := r.exitCode(); signal == syscall.SIGKILL {
					r.awaitDaemon()
					clean(r)
				} else if code != 130 || !strings.Contains(r.printed.String(), "interrupted; this run's beds are removed") {
					t.Errorf("exit %d:\n%s", code, r.printed.String())
				}
				r.checkNothingIsLeftOrKnown()
			})
		}
	}

	if clean(bystander); len(bystander.objects()) != 6 {
		t.Errorf("a live run's two beds now have only %v", bystander.objects())
	}
	if err := bystander.cmd.Process.Signal(syscall.SIGTERM); err != nil || bystander.exitCode() != 130 {
		t.Errorf("the live run did not last until it was stopped (%v):\n%s", err, bystander.printed.String())
	}
	if after := kernelSettings(); after != before {
		t.Errorf("the kernel's settings were\n%s\nand are now\n%s", before, after)
	}
}

func TestANodeDiesInMidStep(t *testing.T) {
	r := start(t, "hosts")
	r.docker(append([]string{"kill"}, r.await(2, "node1", endless)...)...) // the control's and the failure's
	// Docker tells of the kill just before the node ends, and either may be seen first.
	named := regexp.MustCompile("the bed died: node1|node1 was stopped or restarted through Docker")
	if code := r.exitCode(); code != 3 || !named.MatchString(r.printed.String()) {
		t.Errorf("exit %d:\n%s", code, r.printed.String())
	}
	r.checkNothingIsLeftOrKnown()
}

func TestAChildIsKilled(t *testing.T) {
	r := start(t, "cluster")
	r.await(2, "control-plane", "kubeadm init")
	children, err := command.Output(t.Context(), "pgrep", "--parent", strconv.Itoa(r.cmd.Process.Pid), "--full", "kubeadm init")
	if err != nil {
		t.Fatal(err)
	}
	for child := range strings.FieldsSeq(children) {
		if pid, err := strconv.Atoi(child); err != nil || syscall.Kill(pid, syscall.SIGKILL) != nil {
			t.Fatalf("could not kill the child %s", child)
		}
	}
	if code := r.exitCode(); code != 3 || !strings.Contains(r.printed.String(), "signal: killed") {
		t.Errorf("exit %d:\n%s", code, r.printed.String())
	}
	r.checkNothingIsLeftOrKnown()
}
