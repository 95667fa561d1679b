package proof

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/snapshot"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// readWarmCache forgets what the cache holds for other inputs.
func (p *proof) readWarmCache(ctx context.Context) error {
	if p.options.WarmCache == nil {
		return nil
	}
	inputs, err := p.base.blueprint.Identity(ctx, p.base.Catalog)
	if err != nil {
		return fmt.Errorf("comparing the inputs with the last run's (run without --warm): %w", err)
	}
	if p.warm = p.options.WarmCache.Read(); p.warm.Inputs != inputs {
		if p.warm.Inputs != "" {
			p.observer.Note("the scenario, a tree, an image or kuberepro has changed, so nothing of the last run is used")
		}
		p.warm = workspace.Warm{Inputs: inputs}
	}
	return nil
}

// warmStart is besideControl, less what an earlier run has shown for the same inputs.
func (p *proof) warmStart(ctx context.Context, control, main *trial) []*trial {
	known := control != nil && p.warm.Control != nil && p.restoreTranscript(*p.warm.Control) == nil
	if known {
		p.recall(control, *p.warm.Control)
		p.caveats = append(p.caveats, fmt.Sprintf("The control did not run again. It passed for the same inputs on %s UTC.",
			p.warm.Control.Step.Started.UTC().Format(time.DateTime)))
	}
	if err := p.resume(ctx, main); err != nil {
		p.observer.Note("the warm bed is not used: " + err.Error())
	}
	if known {
		p.baseline = newBaseline()
		p.baseline.takeFrom(control)
		p.runTrial(ctx, main)
		return []*trial{control, main}
	}
	trials := p.besideControl(ctx, control, main)
	if main.resumed != nil { // the control failed before the bed's turn
		p.release(ctx, main, main.resumed)
	}
	if err := p.cacheControl(control); err != nil {
		p.observer.Note("the control could not be stored for the next run: " + err.Error())
	}
	return trials
}

// resume gives a trial the cache's bed, if there is one and it is still broken.
func (p *proof) resume(ctx context.Context, t *trial) error {
	bed := p.warm.Bed
	if !bed.Usable() {
		return nil
	}
	bed.Taken = true
	if err := errors.Join(p.options.WarmCache.Write(p.warm), p.restoreTranscript(bed.Failure)); err != nil {
		return err
	}
	machines, err := t.variant.blueprint.Resume(ctx, bed.Name, filepath.Join(p.options.Out, bed.Failure.Step.Folder))
	if err != nil {
		return err
	}
	m := &session{Machines: machines, scenario: t.variant.Scenario, before: bed.Before, logPattern: logPattern(bed.LogPattern)}
	m.course.start = &snapshot.State{Facts: bed.Start}
	if err := m.stillBroken(ctx); err != nil {
		return errors.Join(err, m.Remove(ctx))
	}
	t.resumed = m
	p.recall(t, bed.Failure)
	p.caveats = append(p.caveats, fmt.Sprintf("The bed showed the failure before this run, and was then paused for %s. "+
		"No other fix has run on it, and its health check still failed.", time.Since(bed.Paused).Round(time.Second)))
	return nil
}

// stillBroken refuses a bed that the pause has cured or harmed, either of which would be taken for the fix's doing.
func (m *session) stillBroken(ctx context.Context) error {
	m.Mark("after the pause")
	m.actedAt = time.Now()
	s := &inspection{session: m}
	if health, err := s.ask(ctx, m.scenario.Health.Probe, answerLimit, answered); err != nil {
		return fmt.Errorf("checking its health: %w", err)
	} else if health.Holds {
		return errors.New("it has become healthy by itself")
	}
	if state := m.scenario.Symptom.State; state != nil {
		if stuck, err := s.ask(ctx, state, answerLimit, answered); err != nil || !stuck.Holds {
			return errors.Join(errors.New("it is no longer stuck"), err)
		}
	}
	if j := s.checkKeeps(ctx, judgement{condition: healthy}); j.condition != healthy {
		return errors.New(j.reason)
	}
	return nil
}

func (p *proof) transcriptOf(passed workspace.PassedStep) string {
	return filepath.Join(p.options.Out, passed.Step.Folder, TranscriptFile)
}

func (p *proof) restoreTranscript(passed workspace.PassedStep) error {
	path := p.transcriptOf(passed)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, passed.Transcript, 0o644))
}

// recall makes an earlier run's step the first of a trial.
func (p *proof) recall(t *trial, passed workspace.PassedStep) {
	t.outcomes = []outcome{{step: passed.Step, verdict: result.Proven, judgement: judgement{excused: passed.Excused, restarting: passed.Restarting}}}
	t.usual = passed.Usual
	p.observer.Began(passed.Step)
	p.observer.Ended(passed.Step)
}

// toRecall is a trial's first step, for a later run.
func (p *proof) toRecall(t *trial) (passed workspace.PassedStep, err error) {
	passed = workspace.PassedStep{Step: t.outcomes[0].step, Excused: t.outcomes[0].excused, Restarting: t.outcomes[0].restarting, Usual: t.usual}
	passed.Transcript, err = os.ReadFile(p.transcriptOf(passed))
	return passed, err
}

func (p *proof) cacheControl(control *trial) error {
	if control == nil || !control.passed() {
		return nil
	}
	passed, err := p.toRecall(control)
	if err != nil {
		return err
	}
	p.warm.Control = &passed
	return p.options.WarmCache.Write(p.warm)
}

// cacheBed pauses a bed that has just shown the failure, for the next run's fix.
func (p *proof) cacheBed(ctx context.Context, t *trial, m *session) error {
	name, err := m.Pause(ctx)
	if err != nil {
		return err
	}
	failure, err := p.toRecall(t)
	if err != nil {
		return err
	}
	p.warm.Bed = &workspace.WarmBed{Name: name, Paused: time.Now(), Failure: failure, Before: m.before, LogPattern: int(m.logPattern), Start: m.course.start.Facts}
	return p.options.WarmCache.Write(p.warm)
}
