//go:build docker

package faults

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

const (
	cure = "umount /srv"
	// work needs 5% of a core, however fast that is.
	work = "timeout 5 python3 -c 'import time\nwhile time.process_time() < 0.25: pass'"
	// The limit keeps this from taking the half of the machine's memory that a tmpfs may have.
	fillTmp = "mount -o remount,size=8m /tmp; cat /dev/zero >/tmp/filler || true"
)

// publishing needs room in /tmp and a fair part of a core. Its fault is a mount, which a reboot cures too.
func publishing(fix scenario.Step) scenario.Scenario {
	return scenario.Scenario{
		Name: "publishing", Title: "cannot publish", Report: "none", Cause: "a read-only mount", Bed: bed.Spec{Kind: bed.Hosts, Nodes: 1},
		Trigger: scenario.On("node1", "mount -t tmpfs -o ro none /srv"),
		Action:  scenario.On("node1", work+"; cp /usr/bin/bash /tmp/site; cp /tmp/site /srv"),
		Symptom: scenario.Logged("cp:", "Read-only file system"),
		Health:  scenario.Health{Means: "it is published", Probe: scenario.NodePrints("node1", "the site", "ls /srv", "site")},
		Fixes:   []scenario.Fix{{Name: "unmount", Source: scenario.Ours, Apply: fix}},
	}
}

// watchEnvironment checks that a test's proofs, which mostly wait and so run side by side, leave it as it was.
func watchEnvironment(t *testing.T) {
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
	before := slices.Sorted(slices.Values(os.Environ()))
	t.Cleanup(func() {
		if !slices.Equal(slices.Sorted(slices.Values(os.Environ())), before) {
			t.Error("the proofs changed the environment")
		}
	})
}

func prove(t *testing.T, s scenario.Scenario, options harness.Options, want result.Verdict, says string) result.Step {
	t.Helper()
	options.Out = t.TempDir()
	r := harness.Prove(t.Context(), s, options)
	t.Logf("%s: %s", r.Verdict, r.Message)
	if len(r.Steps) != 3 || r.Verdict != want || !strings.Contains(r.Message, says) {
		t.Fatalf("got %s after %d steps, want %s with %q at the fix", r.Verdict, len(r.Steps), want, says)
	}
	return r.Steps[2]
}

// fromOutside runs a script on this machine, with the container of the bed's node in $node.
func fromOutside(script string) scenario.Step {
	return func(ctx context.Context, b *bed.Bed) error {
		id, err := b.Root(ctx, "node1", `grep -oP '/\K[0-9a-f]{64}(?=/resolv.conf)' /proc/1/mountinfo`)
		if err == nil {
			_, err = command.Command{Args: []string{"sh", "-euc", script}, Env: []string{"node=" + strings.TrimSpace(id)}}.Output(ctx)
		}
		return err
	}
}

func TestARightFixOnASickBedIsAnError(t *testing.T) {
	watchEnvironment(t)
	for name, c := range map[string]struct{ script, says string }{
		"paused and resumed":    {"docker pause $node; sleep 2; docker unpause $node", "node1 was paused at"},
		"restarted by Docker":   {"docker restart -t 1 $node", "node1 was stopped or restarted through Docker at"},
		"left with a full /tmp": {"docker exec $node sh -ec '" + fillTmp + "'", "/tmp on node1 was full at"},
		"starved":               {"docker update --cpus 0.03 $node", "% of a core"},
		"powered off by others": {"docker exec --detach $node poweroff; docker wait $node", "node1 went down after a command from outside"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			prove(t, publishing(scenario.Steps(scenario.On("node1", cure), fromOutside(c.script))), harness.Options{}, result.Error, c.says)
		})
	}
}

func TestAFixAnswersForWhatItDoes(t *testing.T) {
	watchEnvironment(t)
	for name, c := range map[string]struct {
		script string
		want   result.Verdict
		says   string
		broke  []string
	}{
		"fills /tmp":       {"on node1 '" + cure + "; " + fillTmp + "'", result.FixFailed, "/tmp on node1 was filled", []string{"room on a disk"}},
		"powers off":       {"on node1 '" + cure + "; poweroff'", result.FixFailed, "node1 was shut down", []string{"a running node"}},
		"systemctl reboot": {"on node1 'systemctl reboot'", result.Proven, "", nil},
		"reboot":           {"ssh node1 'sudo reboot; sleep 60'", result.Proven, "", nil},
		"Ansible's reboot": {"ansible node1 --become -m reboot -a reboot_timeout=90", result.Proven, "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script := filepath.Join(t.TempDir(), "fix.sh")
			if err := os.WriteFile(script, []byte(c.script+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
			step := prove(t, publishing(scenario.Run("false")), harness.Options{Fix: script}, c.want, c.says)
			if !slices.Equal(step.Broke, c.broke) {
				t.Errorf("it broke %q, want %q", step.Broke, c.broke)
			}
		})
	}
}
