//go:build docker

package faults

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// startParallel returns once one scenario has its verdict, and each of two processes is in a step of another.
func startParallel(t *testing.T, program []string) *run {
	r := startUnder(t, program, "--jobs=2", finishes, "hosts", "other-hosts")
	r.await(4, "node1", endless)
	return r
}

// awaitGroup waits for the processes that the first has left.
func (r *run) awaitGroup() {
	for <-r.ended; ; time.Sleep(100 * time.Millisecond) {
		// The states leave out zombies, which nothing may reap in a container.
		if _, err := command.Output(r.t.Context(), "pgrep", "--runstates=D,R,S", "--pgroup", strconv.Itoa(r.cmd.Process.Pid)); err != nil {
			return
		}
	}
}

// ginkgoProcess returns the ID of the run's process with this number.
func (r *run) ginkgoProcess(number string) int {
	found, err := command.Output(r.t.Context(), "pgrep", "--parent", strconv.Itoa(r.cmd.Process.Pid), "--full", "ginkgo.parallel.process="+number)
	pid, _ := strconv.Atoi(strings.TrimSpace(found))
	if pid == 0 {
		r.t.Fatalf("the run has no process %s: %q (%v)", number, found, err)
	}
	return pid
}

func (r *run) signal(pid int, signals ...syscall.Signal) {
	for _, signal := range signals {
		if err := syscall.Kill(pid, signal); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *run) checkItStoppedCleanly() {
	r.awaitGroup()
	r.checkNothingIsLeftOrKnown()
	if verdicts := r.verdicts(); len(verdicts) != 3 || verdicts[finishes] != result.NotApplicable {
		r.t.Errorf("a verdict is lost: %v", verdicts)
	}
}

func TestSignalsToAParallelSuite(t *testing.T) {
	tool, err := command.Output(t.Context(), "go", "tool", "-n", "ginkgo")
	if err != nil {
		t.Fatal(err)
	}
	suite, ginkgo := []string{os.Args[0]}, []string{strings.TrimSpace(tool), "--procs=2", os.Args[0], "--"}
	first := func(r *run) int { return r.cmd.Process.Pid }
	group := func(r *run) int { return -r.cmd.Process.Pid }
	second := func(r *run) int { return r.ginkgoProcess("2") }
	const killed = -1
	for name, c := range map[string]struct {
		program []string
		target  func(*run) int
		signals []syscall.Signal
		code    int
	}{
		"TERM from make":           {suite, first, []syscall.Signal{syscall.SIGTERM}, 130},
		"INT and TERM to all":      {suite, group, []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}, 130},
		"HUP to all":               {suite, group, []syscall.Signal{syscall.SIGHUP}, 130},
		"TERM to one process":      {suite, second, []syscall.Signal{syscall.SIGTERM}, 130},
		"INT and TERM with ginkgo": {ginkgo, group, []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}, 1},
		"HUP to ginkgo alone":      {ginkgo, first, []syscall.Signal{syscall.SIGHUP}, killed},
	} {
		t.Run(name, func(t *testing.T) {
			r := startParallel(t, c.program)
			r.signal(c.target(r), c.signals...)
			if code := r.exitCode(); code != c.code || code != killed && !strings.Contains(r.printed.String(), "interrupted; this run's beds are removed") {
				t.Errorf("exit %d:\n%s", code, r.printed.String())
			}
			r.checkItStoppedCleanly()
		})
	}
}

func TestAParallelSuiteOutlivesItsTerminalUnderNohup(t *testing.T) {
	r := startParallel(t, []string{"nohup", os.Args[0]})
	r.signal(-r.cmd.Process.Pid, syscall.SIGHUP)
	time.Sleep(3 * time.Second)
	r.await(4, "node1", endless)
	// The beds of a process that is killed are removed at the run's end.
	r.signal(r.ginkgoProcess("1"), syscall.SIGKILL)
	if r.signal(r.cmd.Process.Pid, syscall.SIGTERM); r.exitCode() != 130 {
		t.Errorf("exit %d:\n%s", r.exitCode(), r.printed.String())
	}
	r.checkItStoppedCleanly()
}

func TestTheProcessesOfAKilledSuiteStop(t *testing.T) {
	r := startParallel(t, []string{os.Args[0]})
	r.signal(r.cmd.Process.Pid, syscall.SIGKILL)
	r.checkItStoppedCleanly()
}
