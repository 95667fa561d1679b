//go:build docker

package faults

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
)

// run is a victim suite in a process group, a home and an output folder of its own.
type run struct {
	t         *testing.T
	home, out string
	cmd       *exec.Cmd
	printed   command.Capture
	ended     chan struct{}
}

func start(t *testing.T, name string) *run { return startUnder(t, []string{os.Args[0]}, name) }

// startUnder starts a program that passes the suite's flags on to it.
func startUnder(t *testing.T, program []string, args ...string) *run {
	r := &run{t: t, home: t.TempDir(), out: t.TempDir(), ended: make(chan struct{})}
	r.cmd = exec.CommandContext(t.Context(), program[0], slices.Concat(program[1:], []string{"-test.run=TestVictim", "--out", r.out}, args)...)
	r.cmd.Env = append(os.Environ(), victimVariable+"=1", "KUBEREPRO_HOME="+r.home, "KUBECONFIG="+filepath.Join(r.out, "kubeconfig"))
	r.cmd.Stdout, r.cmd.Stderr, r.cmd.SysProcAttr = &r.printed, &r.printed, &syscall.SysProcAttr{Setpgid: true}
	if err := r.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// Ginkgo's processes outlive a parent that is killed.
	t.Cleanup(func() { _ = syscall.Kill(-r.cmd.Process.Pid, syscall.SIGTERM) })
	go func() {
		_ = r.cmd.Wait()
		close(r.ended)
	}()
	return r
}

func (r *run) docker(args ...string) []string {
	out, err := command.Output(r.t.Context(), append([]string{"docker"}, args...)...)
	if err != nil {
		r.t.Fatal(err)
	}
	return strings.Fields(out)
}

func (r *run) filter() string { return "--filter=label=" + docker.HomeLabel + "=" + r.home }

// await returns containers of the run once count of them have a process with this command line.
func (r *run) await(count int, nameHas, process string) []string {
	for {
		var found []string
		for _, name := range r.docker("ps", "--format", "{{.Names}}", r.filter()) {
			if processes, _ := command.Output(r.t.Context(), "docker", "top", name); strings.Contains(name, nameHas) && strings.Contains(processes, process) {
				found = append(found, name)
			}
		}
		if len(found) >= count {
			return found
		}
		select {
		case <-r.ended:
			r.t.Fatalf("the run ended early:\n%s", r.printed.String())
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (r *run) exitCode() int {
	<-r.ended
	return r.cmd.ProcessState.ExitCode()
}

func (r *run) objects() []string {
	return slices.Concat(r.docker("ps", "-aq", r.filter()), r.docker("network", "ls", "-q", r.filter()), r.docker("volume", "ls", "-q", r.filter()))
}

// awaitDaemon waits until Docker has finished creating what a killed run had asked for.
func (r *run) awaitDaemon() {
	for seen := -1; seen != len(r.objects()); time.Sleep(time.Second) {
		seen = len(r.objects())
	}
}

func (r *run) checkNothingIsLeftOrKnown() {
	if files, _ := os.ReadDir(filepath.Join(r.home, "runs")); len(files)+len(r.objects()) > 0 {
		r.t.Errorf("left behind: %v, %v", files, r.objects())
	}
	if _, err := os.Stat(filepath.Join(r.out, "kubeconfig")); err == nil {
		r.t.Error("the user's kubeconfig was written")
	}
	for name, verdict := range r.verdicts() {
		if verdict != result.Error && name != finishes {
			r.t.Errorf("%s is %s, want error", name, verdict)
		}
	}
}

func (r *run) verdicts() map[string]result.Verdict {
	var results result.Run
	data, _ := os.ReadFile(filepath.Join(r.out, "results.json"))
	if err := json.Unmarshal(data, &results); err != nil || len(results.Scenarios) == 0 {
		r.t.Fatalf("no results in %s (%v)", data, err)
	}
	verdicts := map[string]result.Verdict{}
	for _, s := range results.Scenarios {
		verdicts[s.Name] = s.Verdict
	}
	return verdicts
}
