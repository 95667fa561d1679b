package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/snapshot"
	"github.com/kuberepro/kuberepro/internal/text/script"
)

// provesConfirm is false for a user's fix or tree, whose verdict must not hang on a command of the scenario's.
func (p *proof) provesConfirm() bool {
	o := p.options
	return p.base.Diagnosis.Confirm.Run != "" && (o.Full || o.Diagnosis) && !o.Own.Given() && !o.ExpectMended && len(o.Base)+len(o.Candidate) == 0
}

func (v *variant) confirmTrial() *trial {
	failure := v.failure()
	failure.preliminary = true
	return &trial{folder: "confirm", variant: v, stages: []stage{failure}, forConfirm: true}
}

func (p *proof) confirmStep(t *trial, isBroken bool) result.Step {
	step := result.Step{Kind: result.Confirm, Name: "shows no cause on the control", Started: time.Now(), Folder: p.folderOf(t)}
	if isBroken {
		step.Name = "shows the cause on the broken bed"
	}
	return step
}

// lookAlikes are the other scenarios that share a consequence with s, and have a confirm script.
func (o Options) lookAlikes(s scenario.Scenario) []scenario.Scenario {
	shares := func(name string) bool { return slices.Contains(s.Diagnosis.LeadsTo, name) }
	return slices.DeleteFunc(slices.Clone(o.Catalog), func(other scenario.Scenario) bool {
		return other.Name == s.Name || other.Diagnosis.Confirm.Run == "" || !slices.ContainsFunc(other.Diagnosis.LeadsTo, shares)
	})
}

// confirm tries the confirm scripts on the control or on the broken bed, as a step of its own.
func (p *proof) confirm(ctx context.Context, t *trial, machines *session, isBroken bool) {
	step, verdict := p.confirmStep(t, isBroken), result.ControlFailed
	if isBroken {
		verdict = result.NotReproduced
	}
	p.observer.Began(step)
	machines.Mark("confirm")
	var err error
	if step.Evidence, step.Message, err = p.tryConfirm(ctx, machines, isBroken); err != nil {
		step.Message, verdict = err.Error(), result.Error
	}
	if step.Held = step.Message == ""; step.Held {
		verdict = result.Proven
	}
	step.Seconds = seconds(time.Since(step.Started))
	if ctx.Err() == nil {
		p.observer.Ended(step)
	}
	t.confirmed = append(t.confirmed, outcome{step: step, verdict: verdict})
}

// tryConfirm returns what is wrong with the scripts' answers, or with what they did to the bed.
func (p *proof) tryConfirm(ctx context.Context, m *session, isBroken bool) (evidence, wrong string, err error) {
	before, err := m.Snapshot(ctx, snapshot.Request{Earlier: m.course.end})
	if err == nil {
		evidence, wrong, err = m.askOwnConfirm(ctx, isBroken)
	}
	if err != nil || wrong != "" {
		return evidence, wrong, err
	}
	after, err := m.Snapshot(ctx, snapshot.Request{Earlier: before})
	if err != nil {
		return evidence, "", err
	} else if changes := snapshot.Written(before, after); len(changes) > 0 {
		return evidence, "it does not only read: " + changes[0].String(), nil
	} else if !isBroken {
		return "", "", nil
	}
	var ruledOut []string
	for _, other := range p.options.lookAlikes(m.scenario) {
		for _, node := range m.placesOf(other.Diagnosis.Confirm) {
			if theirs, err := m.ask(ctx, node, "", other.Diagnosis.Confirm); err != nil {
				return evidence, "", fmt.Errorf("asking for %s: %w", other.Name, err)
			} else if theirs.yes != "" {
				return evidence, fmt.Sprintf("the confirm script of %s takes this bed for its own: %s", other.Name, theirs.yes), nil
			}
		}
		ruledOut = append(ruledOut, other.Name)
	}
	if len(ruledOut) > 0 {
		evidence += "\nruled out: " + strings.Join(ruledOut, ", ")
	}
	wrong, err = m.changedByConfirm(ctx)
	return evidence, wrong, err
}

// placesOf lists where an operator might type a script: on whichever node they suspect, or else on the console.
func (m *session) placesOf(confirm scenario.Confirm) []string {
	if confirm.Node == "" {
		return []string{""}
	}
	return m.Nodes()
}

// withoutPrograms leaves a script only the shell's own commands.
const withoutPrograms = "PATH=/nowhere\n"

// askOwnConfirm wants a yes exactly where the cause is.
func (m *session) askOwnConfirm(ctx context.Context, isBroken bool) (evidence, wrong string, err error) {
	own := m.scenario.Diagnosis.Confirm
	for _, node := range m.placesOf(own) {
		hasCause := isBroken && slices.Contains([]string{node, scenario.AllNodes}, own.Node)
		got, err := m.ask(ctx, node, "", own)
		switch {
		case err != nil:
			return "", "", err
		case hasCause && got.yes == "":
			return "", fmt.Sprintf("it does not print %q, but: %s", own.Shows, complaint(got.printed)), nil
		case hasCause:
			evidence = cmp.Or(evidence, got.yes)
		case got.yes != "" && isBroken:
			return "", fmt.Sprintf("it says yes on %s too (if every node has the cause, give node: all): %s", node, got.yes), nil
		case got.yes != "":
			return "", "it prints this without the trigger too: " + got.yes, nil
		}
	}
	if isBroken || len(script.Programs(own.Run)) == 0 {
		return evidence, "", nil
	}
	got, err := m.ask(ctx, m.placesOf(own)[0], withoutPrograms, own)
	if got.yes != "" {
		wrong = "it says yes where its programs are missing: " + got.yes
	}
	return evidence, wrong, err
}

// changedByConfirm says what the confirm scripts have done to a broken bed. Readers are told that they only read.
func (m *session) changedByConfirm(ctx context.Context) (string, error) {
	m.Mark("after the confirm scripts")
	s := m.inspect()
	s.readsOldLines = true // a program may have logged its failure only once
	j := s.glance(ctx, CheckOptions{Rerun: true})
	if j.condition == healthy {
		return "it does not only read: the failure is gone after it", nil
	}
	if j.condition != unknown {
		j = s.checkKeeps(ctx, judgement{condition: healthy})
	}
	switch j.condition {
	case unknown:
		return "", errors.New(j.reason)
	case unhealthy:
		return "it does not only read: " + j.reason, nil
	}
	return "", nil
}

// answer is what a confirm script printed, and the line of it that shows the cause, if one does.
type answer struct{ printed, yes string }

// ask runs the text that readers are given, in a shell that stops at nothing, as theirs does not.
func (m *session) ask(ctx context.Context, node, prelude string, confirm scenario.Confirm) (answer, error) {
	ctx, cancel := oneLook(ctx)
	defer cancel()
	text := "set +euo pipefail\n" + prelude + script.Question(confirm.Run, confirm.Shows)
	var ran console.Ran
	var err error
	if node == "" {
		ran, err = m.Run(ctx, text, "")
	} else {
		ran, err = m.RunOn(ctx, node, text)
	}
	printed := strings.NewReplacer(script.Yes, "", script.No, "", script.Unknown, "").Replace(ran.Printed)
	return answer{printed, lineWith(printed, confirm.Shows)}, err
}

func lineWith(printed, text string) string {
	for line := range strings.Lines(printed) {
		if strings.Contains(line, text) {
			return lastLine(line)
		}
	}
	return ""
}
