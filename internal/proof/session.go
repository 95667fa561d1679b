package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/snapshot"
)

// session is a running bed, and what its earlier stages have shown.
type session struct {
	Machines
	scenario scenario.Scenario
	// before holds what each keep saw before the fix.
	before map[string]string
	// logPattern is how the broken program printed the signature.
	logPattern logPattern
	// actedAt is when the action last began.
	actedAt  time.Time
	baseline *baseline
	// course has no start in a bed whose changes nobody asks for. The others are from just before and just after its fix.
	course             course
	beforeFix, applied *snapshot.State
	// allowed are the rules that the user lets a fix break.
	allowed []scenario.Rule
}

// Bed returns the bed as scenarios see it.
func (m *session) Bed() *bed.Bed { return bed.At(m.Machines) }

// start returns the session even with an error if only the setup failed, so that its logs can be saved.
func (v *variant) start(ctx context.Context, dir string, withSnapshot bool) (*session, error) {
	machines, err := v.blueprint.Start(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("starting the bed: %w", err)
	}
	m := &session{Machines: machines, scenario: v.Scenario, before: map[string]string{}}
	if v.Setup != nil {
		m.Mark("setup")
		if err := m.Changing(ctx, func() error { return v.Setup(ctx, m.Bed()) }); err != nil {
			return m, fmt.Errorf("setting the bed up: %w", errors.Join(cmp.Or(m.Alive(ctx), m.FullDisk(ctx)), err))
		}
	}
	if withSnapshot {
		m.course.start, err = m.Snapshot(ctx, snapshot.Request{})
	}
	return m, err
}

// run takes the bed through a stage, and concludes nothing from one that was sick meanwhile.
func (m *session) run(ctx context.Context, st stage) judgement {
	m.Mark(fmt.Sprintf("%s: %s", st.step.Kind, st.step.Name))
	began := time.Now()
	m.actedAt = began
	j := m.try(ctx, st)
	if ctx.Err() != nil {
		return notKnown(context.Cause(ctx))
	}
	sickness := m.Alive(ctx)
	if errors.Is(sickness, ErrShutDown) && st.answersForHarm() {
		return judgement{}.after(j).losing([]string{"a running node"}, []string{sickness.Error()})
	}
	if sickness == nil {
		sickness = m.FullDisk(ctx)
	}
	if errors.Is(sickness, ErrFilled) {
		if st.answersForHarm() {
			j = j.losing([]string{"room on a disk"}, []string{sickness.Error()})
		}
		sickness = nil
	}
	// Busy cores can make any wait run out. They make no bed healthy, and a symptom that needs no wait shows on any.
	if timeless := j.condition == healthy || j.condition == broken && st.symptom.Lasts == 0; sickness == nil && !timeless {
		// A long change on free cores must not outweigh checks on busy ones.
		if sickness = m.Starved(ctx, began); sickness == nil {
			sickness = m.Starved(ctx, m.actedAt)
		}
	}
	if sickness != nil {
		return judgement{condition: unknown, reason: sickness.Error(), evidence: j.evidence}
	}
	return j
}

func (m *session) try(ctx context.Context, st stage) judgement {
	s := &inspection{session: m, symptom: st.symptom, health: m.scenario.Health, afterFix: st.judgesAFix(), getsExtraTime: st.want != unhealthy, isControl: st.setsBaseline}
	if st.judgesAFix() {
		var err error
		if m.beforeFix, err = m.takeSnapshot(ctx, nil); err != nil {
			return notKnown(err)
		}
	}
	reboots, err := s.change(ctx, st)
	if failed, theirs := errors.AsType[scriptError](err); theirs {
		return s.checkRules(ctx, st, judgement{condition: unhealthy, reason: failed.reason(), evidence: err.Error()})
	} else if err != nil {
		return notKnown(err)
	}
	if st.judgesAFix() {
		m.applied, _ = m.takeSnapshot(ctx, nil) // the later one is what counts, and a node may be going down
	}
	j := s.judge(ctx, st)
	// A reboot that the change had put off has cut the action or the checks short.
	if st.afterFailure && j.condition != healthy {
		if later, err := m.Settle(ctx); err == nil && later > reboots {
			j = s.judge(ctx, st)
		}
	}
	switch {
	case st.judgesAFix():
		return s.outlastReboot(ctx, st, s.checkRules(ctx, st, s.checkKeeps(ctx, j)))
	case st.answersForHarm() && j.condition == healthy:
		return s.checkRules(ctx, st, s.checkKeeps(ctx, j))
	case st.answersForHarm():
		return s.checkRules(ctx, st, j)
	case !st.afterFailure && j.condition == healthy:
		return s.checkKeeps(ctx, j)
	case !st.afterFailure && j.condition == broken && st.want == broken:
		m.logPattern = s.logPatternSeen()
		if j = s.noteKeeps(ctx, j); st.isCompared && j.condition == broken {
			return m.noteEnd(ctx, j)
		}
	}
	return j
}

// change applies a stage's change, and returns how many reboots the bed has had by its end.
func (s *inspection) change(ctx context.Context, st stage) (reboots int, err error) {
	if s.since, err = s.Now(ctx); err != nil {
		return 0, err
	}
	earlier, err := s.Settle(ctx)
	if err != nil || st.change == nil {
		return earlier, err
	}
	changeErr := s.Changing(ctx, func() error {
		err := st.change(ctx, s.Bed())
		if st.movesCutOff(s.logPattern) {
			var clockErr error
			s.since, clockErr = s.Now(ctx)
			err = cmp.Or(err, clockErr)
		}
		return err
	})
	if reboots, err = s.Settle(ctx); err != nil {
		return 0, err
	}
	// A reboot takes the connection of the command that asked for it.
	if failed, ended := errors.AsType[*bed.ExitError](changeErr); ended && reboots > earlier && cutByReboot(failed) {
		changeErr = nil
	}
	return reboots, changeErr
}

// judge runs the action and asks for health. It takes the bed's snapshot before any fresh work adds to it.
func (s *inspection) judge(ctx context.Context, st stage) judgement {
	j := s.actAndWatch(ctx, st)
	switch {
	case j.condition != healthy:
	case st.answersForHarm():
		j = s.lookForHarm(ctx, st, j)
	case st.isCompared:
		j = s.noteEnd(ctx, j)
	}
	if j.condition == healthy && !j.excused {
		return s.tryFreshWork(ctx, j)
	}
	return j
}

func (s *inspection) actAndWatch(ctx context.Context, st stage) judgement {
	s.actedAt = time.Now()
	act := func() error { return s.act(ctx) }
	var err error
	if st.afterFailure {
		err = act()
	} else { // a full disk may be the very failure
		s.remember(ctx, st)
		err = s.Changing(ctx, act)
	}
	start, runs := time.Now(), 1
	// On a new bed the action runs once, since a fault may show only in a first run.
	if err == nil && st.afterFailure {
		runs, err = s.repeatAction(ctx, st)
	}
	repeating := time.Since(start)
	if err == nil {
		err = s.ageLines(ctx, st)
	}
	if err != nil {
		return notKnown(err)
	}
	s.Mark("checks")
	j := s.watch(ctx, waitPolicy{expectsHealth: st.want != broken, lasts: timescale.Of(st.symptom.Lasts), notBefore: st.notBefore - repeating})
	if j.runs, j.restarting = runs, s.restarting; runs > 1 {
		j.took, j.evidence = j.took+repeating, joinLines(fmt.Sprintf("the action ran %d times in %s", runs, repeating.Round(time.Second)), j.evidence)
	}
	if j.condition == healthy {
		j.checked = s.healthChecked(st)
	}
	if st.excusesHealth && j.condition == unhealthy && s.failed == nil && s.relapses.last == "" && (s.symptom.Unhealthy || j.symptom == symptomGone) {
		return judgement{condition: healthy, evidence: "the action succeeds; the check needs the trigger", symptom: symptomGone, excused: true, checked: []string{"the action succeeds"}}
	}
	return j
}

func (s *inspection) healthChecked(st stage) []string {
	steady := fmt.Sprintf("that lasts for %s, with no program restarting", s.healthWindow())
	switch {
	case st.change == nil && !st.afterFailure: // health may be put in words that speak of the trigger
		return []string{"the action succeeds, and the health check passes", steady}
	case s.symptom.Unhealthy: // the right result may be that the action stops
		return []string{s.health.Means, steady}
	}
	return []string{"the action succeeds, and the symptom is gone", s.health.Means, steady}
}
