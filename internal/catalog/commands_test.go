package catalog

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

// recording is a console that notes its scripts, and fails each until a time.
type recording struct {
	console.Console
	scripts    []string
	failsUntil time.Time
}

func (r *recording) Run(_ context.Context, script, _ string) (console.Ran, error) {
	if r.scripts = append(r.scripts, script); time.Now().Before(r.failsUntil) {
		return console.Ran{Code: 1, Printed: "not yet"}, nil
	}
	return console.Ran{}, nil
}

func (r *recording) RunOn(ctx context.Context, _, script string) (console.Ran, error) {
	return r.Run(ctx, script, "")
}

func withFix(t *testing.T, text string) Entry {
	before, _, _ := strings.Cut(sound, "    apply:")
	return mustRead(t, catalogWith(t, strings.Replace(before, "variables: [", `variables: [{name: a.b, where: your group_vars/all.yml}, {name: flags, where: the command line of helm}, `, 1)+text))
}

func TestAFixIsPrintedAsItIsTypedOnARealMachine(t *testing.T) {
	fix := withFix(t, `    apply:
      - {node: node2, run: restart it}
      - {node: all, where: each member, run: "NAME=x # its name\nstop $NAME\nstart $NAME"}
      - {run: pretend, standsFor: Ask your provider}
      - {set: {speed: [1, it's], flags: --force, a.b: true}}
      - {unset: [speed]}
      - {reboot: node1}
    settle: [{run: hidden}]
rerun: deploy it
`).Fixes[0]
	const want = `# On node2, as root
restart it

# On each member, as root. Set these first
NAME=x # its name
(
set -euo pipefail
stop $NAME
start $NAME
)

# Ask your provider

# Put this in settings.yaml
speed: [1, it's]

# Give this on the command line of helm
--force

# Put this in your group_vars/all.yml
a:
  b: true

# Take speed out of settings.yaml

# On node1, as root
reboot

# Then run this again, with your own arguments
deploy it`
	if got := ui.Script(fix.Commands); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTheProofRunsTheTextThatIsPrinted(t *testing.T) {
	fix, shell := withFix(t, "    for: any host\n    apply: [{node: node1, run: \"a\\nb\"}]\n").Fixes[0], &recording{}
	if err := fix.Apply(t.Context(), bed.At(shell)); err != nil || len(shell.scripts) != 1 || shell.scripts[0] != plainLogin+fix.Commands[0].Run {
		t.Errorf("it ran %q (%v), and printed %q", shell.scripts, err, fix.Commands)
	}
}

func TestAWaitEndsAtItsDeadline(t *testing.T) {
	fix := withFix(t, "    apply: [{wait: {what: the server, run: ask, succeeds: true, within: 20s}}]\n").Fixes[0]
	synctest.Test(t, func(t *testing.T) {
		if err := fix.Apply(t.Context(), bed.At(&recording{failsUntil: time.Now().Add(19 * time.Second)})); err != nil {
			t.Error(err)
		}
		err := fix.Apply(t.Context(), bed.At(&recording{failsUntil: time.Now().Add(21 * time.Second)}))
		if _, observed := errors.AsType[*bed.ExitError](err); observed || err == nil || err.Error() != "waited 20s in vain for the server: the server exits 1: not yet" {
			t.Errorf("got %v", err)
		}
	})
}

func TestPresetsNameStepsAndChecks(t *testing.T) {
	onAPI := strings.NewReplacer("{preset: hosts, nodes: 2}", "{preset: api}", "{file: act.sh}", "{use: await-api}").Replace(sound)
	entry, shell := mustRead(t, catalogWith(t, strings.Replace(onAPI, "{what: the data, run: list, unchanged: true}", "{use: same-ca}", 1))), &recording{}
	if err := entry.Action(t.Context(), bed.At(shell)); err != nil || !strings.Contains(shell.scripts[0], "/readyz") || !entry.Keeps[0].Unchanged {
		t.Errorf("it ran %q (%v), and keeps %+v", shell.scripts, err, entry.Keeps)
	}
	const check = "{what: it, run: look, prints: works}"
	wantRefusal(t, catalogWith(t, strings.Replace(onAPI, check, "{use: api-redy}", 1)), "scenario.yaml:12", "did you mean api-ready?")
	wantRefusal(t, catalogWith(t, strings.Replace(onAPI, check, "{use: same-ca}", 1)), "belongs under keeps")
	wantRefusal(t, catalogWith(t, strings.Replace(onAPI, check, "{use: api-ready, prints: ok}", 1)), "every other key")
	wantRefusal(t, catalogWith(t, sound+"allows: [{rule: date, only: x, why: y}]\n"), `there is no rule "date"`)
	wantRefusal(t, catalogWith(t, sound+"allows: [{rule: data, why: y}]\n"), "only is missing")
}
