package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/console"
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

func (p *proof) tryConfirm(ctx context.Context, m *session, isBroken bool) (evidence, wrong string, err error) {
	own := m.scenario.Diagnosis.Confirm
	printed, err := m.ask(ctx, own.Node, own.Run)
	line := lineWith(printed, own.Shows)
	switch {
	case err != nil:
		return "", "", err
	case isBroken && line == "":
		return "", fmt.Sprintf("it does not print %q, but: %s", own.Shows, complaint(printed)), nil
	case !isBroken && line != "":
		return "", "it prints this without the trigger too: " + line, nil
	case !isBroken:
		return "", "", nil
	}
	var ruledOut []string
	for _, other := range p.options.lookAlikes(m.scenario) {
		theirs, places := other.Diagnosis.Confirm, []string{""}
		if theirs.Node != "" { // an operator would type it on whichever node fails
			places = m.Nodes()
		}
		for _, node := range places {
			if printed, err = m.ask(ctx, node, theirs.Run); err != nil {
				return line, "", fmt.Errorf("asking for %s: %w", other.Name, err)
			} else if theirLine := lineWith(printed, theirs.Shows); theirLine != "" {
				return line, fmt.Sprintf("the confirm script of %s takes this bed for its own: %s", other.Name, theirLine), nil
			}
		}
		ruledOut = append(ruledOut, other.Name)
	}
	if len(ruledOut) > 0 {
		line += "\nruled out: " + strings.Join(ruledOut, ", ")
	}
	wrong, err = m.changedByConfirm(ctx)
	return line, wrong, err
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

// ask returns all that a script prints, whatever its exit code.
func (m *session) ask(ctx context.Context, node, script string) (string, error) {
	ctx, cancel := oneLook(ctx)
	defer cancel()
	var ran console.Ran
	var err error
	if node == "" {
		ran, err = m.Run(ctx, script, "")
	} else {
		ran, err = m.RunOn(ctx, node, script)
	}
	return ran.Printed, err
}

func lineWith(printed, text string) string {
	for line := range strings.Lines(printed) {
		if strings.Contains(line, text) {
			return lastLine(line)
		}
	}
	return ""
}
