package proof

import (
	"context"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// logPattern is how a broken program prints the signature. It decides which lines can be left over from before a change.
type logPattern int

const (
	unseen    logPattern = iota // the failure was not watched for long enough to tell
	once                        // at its start, so it leaves no late line
	recurring                   // again and again, until the moment of its cure or restart
)

// leastQuiet is how long a log must be without the signature, for a symptom that states no longer window.
const leastQuiet = 3 * time.Second

func (s *inspection) logPatternSeen() logPattern {
	switch {
	case len(s.matchedAt) == 0:
		return unseen
	case slices.MaxFunc(s.matchedAt, time.Time.Compare).Sub(slices.MinFunc(s.matchedAt, time.Time.Compare)) > time.Second:
		return recurring
	case s.symptom.Lasts == 0:
		return unseen
	}
	return once
}

// movesCutOff reports whether lines that are written while the stage's change is applied say nothing about it.
// They do count for advice that restarts a program which prints the signature only once.
func (st stage) movesCutOff(r logPattern) bool {
	return st.want != broken || st.afterFailure && r != once
}

// ageLines keeps what the broken program wrote in its last moments from being held against a fix, or for a non-fix.
func (s *inspection) ageLines(ctx context.Context, st stage) (err error) {
	switch {
	case st.symptom.In == nil || !st.afterFailure:
	case st.judgesAFix():
		s.quiet = timescale.Of(max(st.symptom.Lasts, leastQuiet))
	case s.logPattern == recurring:
		s.since, err = s.Now(ctx)
	}
	return err
}

// cutOff is the time, on the bed's clock, of the oldest line that counts in a look.
func (s *inspection) cutOff(ctx context.Context, isHealthy bool) (time.Time, error) {
	switch {
	case s.readsOldLines && !isHealthy:
		return time.Time{}, nil
	case s.streak != nil && isHealthy:
		return s.streak.cutOff, nil
	case s.quiet == 0 || !isHealthy && s.logPattern != recurring:
		return s.since, nil
	}
	now, err := s.Now(ctx)
	counts := s.quiet
	if !isHealthy { // a program that backs off between its tries has not stopped
		counts = max(counts, now.Sub(s.since)/2)
	}
	return slices.MaxFunc([]time.Time{s.since, now.Add(-counts)}, time.Time.Compare), err
}
