package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// tryFreshWork gives a healthy bed a new piece of the work that had failed.
func (s *inspection) tryFreshWork(ctx context.Context, j judgement) judgement {
	work := s.scenario.Health.Fresh
	if work.Do == nil {
		return j
	}
	s.Mark("fresh work: " + work.Means)
	question := fmt.Sprintf("%s, since fresh work fails (%s)", causeQuestion, work.Means)
	refuse := func(seen, evidence string) judgement {
		return judgement{condition: unhealthy, reason: question + ": " + seen, evidence: "not healthy: " + evidence}.after(j)
	}
	err := work.Do(ctx, s.Bed())
	if failed, ended := errors.AsType[*bed.ExitError](err); ended && !lostConnection(failed) {
		return refuse(whyItFailed(failed), err.Error())
	} else if err != nil {
		return notKnown(fmt.Errorf("starting the fresh work: %w", err)).after(j)
	}
	if work.Probe != nil {
		finding, err := s.ask(ctx, work.Probe, s.scenario.Health.Within, holding)
		if err != nil {
			return s.unanswered(err, question).after(j)
		} else if !finding.Holds {
			return refuse(lastLine(finding.Seen), finding.Seen)
		}
	}
	j.checked = append(j.checked, work.Means)
	return j
}

func answered(scenario.Finding) bool { return true }

func holding(finding scenario.Finding) bool { return finding.Holds }

// ask repeats a probe until it gives an answer that is final, or has had its time.
func (s *inspection) ask(ctx context.Context, probe scenario.Probe, within time.Duration, final func(scenario.Finding) bool) (scenario.Finding, error) {
	for start := time.Now(); ; {
		lookBegan := time.Now()
		lookCtx, cancel := oneLook(ctx)
		finding, err := probe(lookCtx, s.Bed())
		cancel()
		if err == nil && final(finding) || lookBegan.Sub(start) >= s.allowance(within) {
			return finding, err
		}
		if err := cmp.Or(s.Alive(ctx), rest(ctx, lookBegan)); err != nil {
			return finding, err
		}
	}
}
