package proof

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// A bed must stay healthy for as long as its symptom must last, within these bounds.
const shortestHealthWindow, longestHealthWindow = 15 * time.Second, time.Minute

func (s *inspection) healthWindow() time.Duration {
	if s.symptom.Unhealthy { // its Lasts is only the time that health may take
		return timescale.Of(shortestHealthWindow)
	}
	return timescale.Of(min(max(s.symptom.Lasts, shortestHealthWindow), longestHealthWindow))
}

// streak is a run of looks at which a bed was healthy.
type streak struct {
	began time.Time
	// cutOff is that of its first look, so that no later line falls between two looks.
	cutOff time.Time
	// restarts are the bed's counters at its start. They show a crash that was over before the next look.
	restarts map[string]string
}

// relapses is what is known of the streaks that ended too soon.
type relapses struct {
	// last says how the latest one ended.
	last string
	// secondChance is until when a bed may begin a streak after its first relapse, even if its time is up. A sound
	// cure may restart a program once.
	secondChance time.Time
	// restarted names the programs that ended a streak by restarting.
	restarted []string
}

// endStreak notes a relapse, if the bed had been healthy.
func (s *inspection) endStreak(how string) {
	if s.streak == nil {
		return
	}
	s.streak, s.relapses.last = nil, how
	s.relapses.secondChance = cmp.Or(s.relapses.secondChance, time.Now().Add(s.healthWindow()))
}

// extendStreak takes a look at which the bed was healthy, and reports whether it has now stayed so for its window.
func (s *inspection) extendStreak(ctx context.Context, lookBegan time.Time) (steady bool, err error) {
	if s.streak != nil && lookBegan.Sub(s.streak.began) < s.healthWindow() {
		return false, nil
	}
	lookCtx, cancel := oneLook(ctx)
	defer cancel()
	counters, err := s.Restarts(lookCtx)
	if err != nil {
		return false, fmt.Errorf("counting the programs' restarts: %w", err)
	}
	if s.streak == nil {
		s.streak = &streak{began: time.Now(), cutOff: s.lastCutOff, restarts: counters}
		return false, nil
	}
	var restarted []string
	for _, program := range slices.Sorted(maps.Keys(counters)) {
		if counters[program] != s.streak.restarts[program] && !s.restartsAnyway(ctx, program) {
			restarted = append(restarted, program)
		}
	}
	if len(restarted) > 0 {
		s.relapses.restarted = append(s.relapses.restarted, restarted...)
		s.endStreak(strings.Join(restarted, " and ") + " restarted")
	}
	return len(restarted) == 0, nil
}

// restartsAnyway reports whether a program keeps restarting in the control, and so says nothing of the fault.
func (s *inspection) restartsAnyway(ctx context.Context, program string) bool {
	if !s.isControl {
		return slices.Contains(s.baseline.await(ctx).restarting, program)
	}
	again := slices.Contains(s.relapses.restarted, program)
	if again && !slices.Contains(s.restarting, program) {
		s.restarting = append(s.restarting, program)
	}
	return again
}
