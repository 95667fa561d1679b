package kube

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/console"
)

// everyPod has the form of `kubectl get pods --output json`. Each pod is named for its state.
//
//go:embed testdata/pods.json
var everyPod string

var web = Pods{Namespace: "shop", Selector: "app=web"}

// cluster answers each script that has one of the keys, and fails any other.
type cluster struct {
	console.Console
	answers map[string]string
}

func (c cluster) Run(_ context.Context, script, _ string) (console.Ran, error) {
	for key, answer := range c.answers {
		if strings.HasPrefix(script, "kubectl --namespace shop ") && strings.Contains(script, key) {
			return console.Ran{Stdout: answer}, nil
		}
	}
	return console.Ran{Code: 1, Printed: "The connection to the server was refused"}, nil
}

func (cluster) Now(context.Context) (time.Time, error) {
	return time.Date(2026, 3, 2, 10, 9, 0, 0, time.UTC), nil
}

const getPods = "get pods --selector app=web"

func answering(answers map[string]string) *bed.Bed { return bed.At(cluster{answers: answers}) }

func only(t *testing.T, names string) string {
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal([]byte(everyPod), &list); err != nil {
		t.Fatal(err)
	}
	var items []string
	for name := range strings.FieldsSeq(names) {
		i := slices.IndexFunc(list.Items, func(item json.RawMessage) bool { return strings.Contains(string(item), `"uid-`+name+`"`) })
		items = append(items, string(list.Items[i]))
	}
	return `{"items": [` + strings.Join(items, ",") + "]}"
}

func TestCountingPods(t *testing.T) {
	for _, c := range []struct {
		pods           string
		count          int
		ready, running bool
		seen           string
	}{
		{"ready recovered", 2, true, true, "2 of 2"},
		{"ready leaving", 1, true, true, "1 of 1"},
		{"ready leaving", 2, false, false, "1 of 2"},
		{"ready recovered", 1, false, false, "2 of 2"},
		{"ready crashing", 1, false, false, "1 of 2"},
		{"unready", 1, false, true, "0 of 1"},
		{"crashing", 1, false, false, "0 of 1"},
		{"init-failing", 1, false, false, "0 of 1"},
		{"completed", 1, false, false, "0 of 1"},
		{"unplaced", 1, false, false, "0 of 1"},
		{"", 1, false, false, "0 of 1"},
	} {
		b := answering(map[string]string{getPods: only(t, c.pods)})
		if got, err := web.Ready(c.count)(t.Context(), b); err != nil || got.Holds != c.ready || got.Seen != "app=web: "+c.seen+" pods are Ready" {
			t.Errorf("Ready(%d) of %q: %+v (%v)", c.count, c.pods, got, err)
		}
		if got, err := web.Running(c.count)(t.Context(), b); err != nil || got.Holds != c.running {
			t.Errorf("Running(%d) of %q: %+v (%v)", c.count, c.pods, got, err)
		}
	}
}

func TestEveryLineHasItsTime(t *testing.T) {
	b := answering(map[string]string{
		getPods:           everyPod,
		"uid=uid-unready": "unready: Readiness probe failed: 503\n", "uid=uid-ready": "ready: an old warning\n", "uid=uid-crashing": "",
		"uid=uid-init-failing": "", "uid=uid-lost": "", "uid=uid-completed": "", "uid=uid-unplaced": "",
		"logs --selector app=web --timestamps": "2026-03-02T10:01:00.123456789Z since 2026-01-01T00:00:00Z nothing\n" +
			"unable to retrieve container logs for containerd://77aa2026-03-02T11:02:00.000000000+01:00 an old line\n" +
			"failed to try resolving symlinks",
	})
	for name, c := range map[string]struct {
		log  scenario.Log
		want []string
	}{
		"log": {web.Log(), []string{
			"10:01 since 2026-01-01T00:00:00Z nothing", "10:09 unable to retrieve container logs for containerd://77aa", "10:02 an old line",
			"10:09 failed to try resolving symlinks",
		}},
		"crashes": {web.Crashes(), []string{
			"10:02 main: starting", "10:02 main: bind: address already in use", "10:04 mount: cp: Permission denied",
			"10:09 main: The container could not be located when the pod was terminated",
		}},
		"unschedulable": {web.Unschedulable(), []string{"10:09 unplaced: 0/2 nodes are available: 2 Insufficient cpu."}},
		"warnings":      {web.Warnings(), []string{"10:09 unready: Readiness probe failed: 503"}},
	} {
		lines, err := c.log(t.Context(), b)
		var got []string
		for _, line := range lines {
			got = append(got, fmt.Sprint(line.At.UTC().Format("15:04"), " ", line.Text))
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
		}
	}
}

func TestNoAnswerIsAnErrorAndNotAnEmptyCluster(t *testing.T) {
	for name, answers := range map[string]map[string]string{"refused": nil, "empty": {getPods: ""}, "cut off": {getPods: everyPod[:900]}} {
		b := answering(answers)
		if got, err := web.Ready(1)(t.Context(), b); err == nil || got.Holds {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
		for i, log := range []scenario.Log{web.Log(), web.Crashes(), web.Unschedulable(), web.Warnings()} {
			if _, err := log(t.Context(), b); err == nil {
				t.Errorf("%s: log %d gave no error", name, i)
			}
		}
	}
}

func TestTheFilterLeavesAllThatIsRead(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("this needs jq")
	}
	filtered, err := exec.CommandContext(t.Context(), "sh", "-c", "cat testdata/pods.json"+brief).Output()
	if err != nil || strings.Contains(string(filtered), "only in the spec") {
		t.Fatalf("got %s (%v)", filtered, err)
	}
	want, _ := web.list(t.Context(), answering(map[string]string{getPods: everyPod}))
	if got, err := web.list(t.Context(), answering(map[string]string{getPods: string(filtered)})); len(got) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
}
