// Package processes tests the Ginkgo suite as its users start it, against a daemon that has and makes nothing.
package processes

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// suiteVariable makes this test binary a suite whose scenarios get their verdicts before any bed starts.
const suiteVariable = "KUBEREPRO_TEST_SUITE"

func notApplicable(name string) scenario.Scenario {
	return scenario.Scenario{Name: name, Project: "later", Bed: bed.Spec{Kind: bed.API}, Kubernetes: scenario.Versions{Since: "v1.99"}}
}

func invalid(name string) scenario.Scenario {
	return scenario.Scenario{Name: name, Project: "invalid", Bed: bed.Spec{Kind: bed.Hosts}}
}

var suite = harness.NewSuite(invalid("bad-b"), invalid("bad-a"), notApplicable("later-a"), notApplicable("later-b"))

func TestMain(m *testing.M) {
	if os.Getenv(suiteVariable) != "" {
		os.Exit(suite.Main(m))
	}
	os.Exit(m.Run())
}

func TestSuite(t *testing.T) {
	if os.Getenv(suiteVariable) == "" {
		t.Skip("runs only as the other tests' child")
	}
	suite.Run(t)
}

// ending is what a run of the suite left.
type ending struct {
	code     int
	printed  string
	dir      string
	requests int32
}

// runSuite runs the binary, under the ginkgo command if the arguments have a "--", with --out in a new folder.
func runSuite(t *testing.T, args string) ending {
	var requests atomic.Int32
	daemon := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		requests.Add(1)
		if path := filepath.Base(request.URL.Path); path == "json" || path == "networks" {
			_, _ = io.WriteString(w, "[]")
		} else {
			_, _ = io.WriteString(w, `{"NCPU": 2}`)
		}
	}))
	defer daemon.Close()
	dir, home, programs := t.TempDir(), t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "docker"), []byte("#!/bin/sh\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	words := strings.Fields(args)
	cmd := exec.CommandContext(t.Context(), os.Args[0], slices.Concat([]string{"-test.run=TestSuite", "--out=out"}, words)...)
	cmd.Dir = dir
	if i := slices.Index(words, "--"); i >= 0 {
		cmd = exec.CommandContext(t.Context(), "go", slices.Concat([]string{"tool", "ginkgo", "--output-dir", dir}, words[:i],
			[]string{os.Args[0], "--", "-test.run=TestSuite", "--out", filepath.Join(dir, "out")}, words[i+1:])...)
	}
	cmd.Env = append(cmd.Environ(), suiteVariable+"=1", "KUBEREPRO_HOME="+home, "KUBEREPRO_CATALOG=",
		"DOCKER_HOST=tcp://"+daemon.Listener.Addr().String(), "DOCKER_CERT_PATH=", "PATH="+programs+":"+os.Getenv("PATH"))
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(filepath.Join(home, "runs")); len(left) > 0 {
		t.Errorf("the run left %v", left)
	}
	return ending{cmd.ProcessState.ExitCode(), string(printed), dir, requests.Load()}
}

// verdicts lists results.json, with a mark on each scenario that was never reached, and the count of repeats.
func (e ending) verdicts() string {
	var run result.Run
	data, err := os.ReadFile(filepath.Join(e.dir, "out", "results.json"))
	if err != nil || json.Unmarshal(data, &run) != nil {
		return "none"
	}
	var words []string
	for _, r := range run.Scenarios {
		word := fmt.Sprintf("%s:%s", r.Name, r.Verdict)
		if strings.Contains(r.Message, "the run ended before") {
			word += "?"
		}
		words = append(words, word+strings.Repeat("+", len(r.Repeats)))
	}
	return strings.Join(words, " ")
}

func TestEachWayToRunTheSuiteLeavesWholeResults(t *testing.T) {
	const all = "bad-b:error bad-a:error later-a:not-applicable later-b:not-applicable"
	for _, c := range []struct {
		args           string
		code           int
		verdicts, says string
	}{
		{"", 3, all, "2 error, 2 not-applicable; results"},
		{"--jobs 2", 3, all, "in parallel across 2 processes"},
		{"--jobs 2 --repeat 3 later-a", 2, "later-a:not-applicable+++", "later-a #3 | not-applicable"},
		{"--jobs 2 --label later --shard 2/2", 0, "later-b:not-applicable", "1 not-applicable; results"},
		{"-ginkgo.fail-fast", 3, "bad-b:error bad-a:error? later-a:error? later-b:error?", "4 error; results"},
		{"--procs 2 --label-filter invalid||later --focus -a$ --", 1, "bad-a:error later-a:not-applicable", "1 error, 1 not-applicable; results"},
		{"--procs 2 --label-filter later --", 1, "later-a:not-applicable later-b:not-applicable", "the run's exit code is 2"},
		{"--procs 2 --focus nothing --", 1, "none", "no selected scenario passes Ginkgo's filters"},
		{"-ginkgo.skip bad bad-a", 2, "none", "no selected scenario passes Ginkgo's filters"},
		{"-ginkgo.flake-attempts 2", 2, "none", "never retried"},
	} {
		t.Run(c.args, func(t *testing.T) {
			t.Parallel()
			if e := runSuite(t, c.args); e.code != c.code || e.verdicts() != c.verdicts || !strings.Contains(e.printed, c.says) {
				t.Errorf("exit %d with %s, want %d with %s and %q:\n%s", e.code, e.verdicts(), c.code, c.verdicts, c.says, e.printed)
			}
		})
	}
}

func TestADryRunTouchesNothing(t *testing.T) {
	t.Parallel()
	e := runSuite(t, "--jobs 2 -ginkgo.dry-run -ginkgo.v -ginkgo.focus bad")
	if written, _ := os.ReadDir(e.dir); e.code != 0 || e.requests > 0 || len(written) > 0 || !strings.Contains(e.printed, "bad-a") || strings.Contains(e.printed, "later-a") {
		t.Errorf("exit %d after %d requests to Docker, leaving %v:\n%s", e.code, e.requests, written, e.printed)
	}
}

func TestGinkgosReportHoldsEveryProcess(t *testing.T) {
	t.Parallel()
	e := runSuite(t, "--procs 2 --junit-report ginkgo.xml --")
	junit, err := os.ReadFile(filepath.Join(e.dir, "ginkgo.xml"))
	if strings.Count(string(junit), `<testcase name="[It] scenario `) != 4 || strings.Count(string(junit), "<failure ") != 2 {
		t.Errorf("got %s (%v):\n%s", junit, err, e.printed)
	}
}
