package proof

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// condition is what a bed turned out to be in.
type condition int

const (
	unknown   condition = iota // nothing is known about the software
	healthy                    // the action succeeded, health holds, and the symptom does not
	broken                     // the symptom holds and health does not
	unhealthy                  // neither
)

// symptomState is what the last look for the symptom gave.
type symptomState int

const (
	symptomUnknown symptomState = iota // there was no look, or it gave no answer
	symptomShows
	symptomGone
)

func symptomStateOf(symptom scenario.Finding) symptomState {
	if symptom.Holds {
		return symptomShows
	}
	return symptomGone
}

type judgement struct {
	condition condition
	reason    string // what is wrong, unless healthy
	evidence  string
	// took is how long after the first action the bed became healthy for good, and runs how often the action ran.
	took time.Duration
	runs int
	// failure says how a bed fails whose symptom has no signature.
	failure string
	symptom symptomState
	// broke names the keeps and the rules that no longer hold, and checked says what was seen to hold.
	broke, checked []string
	// harm is nil until a fix's changes have been looked at.
	harm    *harm
	changes []result.Change
	caveats []string
	// excused says that the bed counts as healthy although the health check fails.
	excused bool
	// restarting names the programs that keep restarting in a control.
	restarting []string
}

func notKnown(err error) judgement { return judgement{condition: unknown, reason: err.Error()} }

// after adds what the questions before this one had shown.
func (j judgement) after(earlier judgement) judgement {
	j.evidence, j.symptom = joinLines(earlier.evidence, j.evidence), earlier.symptom
	j.harm, j.changes = earlier.harm, earlier.changes
	return j
}

func (s *inspection) confirmBroken(ctx context.Context, o observation) judgement {
	life, err := s.signOfLife(ctx)
	evidence := joinLines(o.symptom.Seen, life, "not healthy: "+o.health.Seen)
	switch {
	case errors.Is(err, errSilent):
		return judgement{condition: unhealthy, reason: err.Error(), evidence: evidence}
	case err != nil:
		return notKnown(err)
	}
	j := judgement{condition: broken, reason: "the symptom shows", evidence: evidence, symptom: symptomShows}
	if s.symptom.Unhealthy {
		j.failure = complaint(o.health.Seen)
		if s.failed != nil {
			j.failure = whyItFailed(s.failed)
		}
	}
	return j
}

// The questions that a bed must pass, as a message gives the one that failed.
const (
	symptomQuestion = "the symptom still shows"
	actionQuestion  = "the action failed"
	wantedQuestion  = "the reporter does not have what they wanted"
	steadyQuestion  = "health does not last"
	causeQuestion   = "the cause remains"
	keepsQuestion   = "something was lost"
	rulesQuestion   = "a standing rule is broken"
	rebootQuestion  = "the cure does not outlast a reboot"
)

func (s *inspection) unhealthy(o observation) judgement {
	j := judgement{condition: unhealthy, symptom: symptomStateOf(o.symptom), evidence: joinLines(o.symptom.Seen, "not healthy: "+o.health.Seen)}
	if o.health.Holds {
		j.evidence = joinLines(o.symptom.Seen, "the health check passes: "+o.health.Seen)
	}
	switch {
	case o.symptom.Holds && o.health.Holds && s.failed == nil:
		j.reason = symptomQuestion + ", although the health check passes: " + lastLine(o.symptom.Seen)
	case s.symptom.Unhealthy && s.failed != nil:
		j.reason, j.evidence = o.health.Seen, ""
	case o.symptom.Holds && !s.symptom.Unhealthy:
		j.reason = symptomQuestion + ": " + lastLine(o.symptom.Seen)
	case s.failed != nil:
		j.reason = fmt.Sprintf("%s in another way, with exit code %d: %s", actionQuestion, s.failed.Code, whyItFailed(s.failed))
	default:
		j.reason = fmt.Sprintf("%s (%s): %s", wantedQuestion, s.health.Means, lastLine(o.health.Seen))
		if s.health.Within > 0 {
			j.reason += fmt.Sprintf(", after %s", s.allowance(s.health.Within).Round(time.Second))
		}
	}
	if s.symptom.FailsWith != "" && !o.symptom.Holds {
		j.reason = fmt.Sprintf("it fails without %q: %s", s.symptom.FailsWith, j.reason)
	}
	if s.relapses.last != "" {
		j.reason = fmt.Sprintf("%s (%s), and %s", steadyQuestion, s.relapses.last, j.reason)
	}
	if s.failed != nil {
		j.evidence = joinLines(s.failed.Error(), j.evidence)
	}
	return j
}

// healthUnanswered still looks for the symptom, which decides whether a bad fix hid it.
func (s *inspection) healthUnanswered(ctx context.Context, err error) judgement {
	j := s.unanswered(err, wantedQuestion)
	if !s.afterFix || s.symptom.Unhealthy {
		return j
	}
	ctx, cancel := oneLook(ctx)
	defer cancel()
	if symptom, err := s.lookForSymptom(ctx, false); err == nil {
		if j.symptom = symptomStateOf(symptom); symptom.Holds && j.condition == unhealthy {
			j.reason, j.evidence = symptomQuestion+": "+lastLine(symptom.Seen), joinLines(symptom.Seen, j.evidence)
		}
	}
	return j
}

// unanswered judges a check that gives no answer. One that answered until the fix, and now ends in failure, tells
// of harm that the fix did.
func (s *inspection) unanswered(err error, question string) judgement {
	failed, ended := errors.AsType[*bed.ExitError](err)
	if !ended || !s.afterFix || lostConnection(failed) {
		return notKnown(err)
	}
	return judgement{condition: unhealthy, reason: question + ": a check now fails: " + complaint(failed.Output), evidence: err.Error()}
}
