package proof

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// keepPatience is how long a keep may give no answer, as it does while a server restarts.
const keepPatience = 20 * time.Second

// login is kept in every scenario whose trigger leaves it. Checks need no SSH, so they would not miss it.
var login = scenario.Keep{What: "the SSH login, with sudo", Probe: func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
	const try = `for node in %s; do ssh -n -o ControlPath=none -o BatchMode=yes $node sudo -n true 2>&1 || echo "$node refuses it"; done`
	out, err := b.Run(ctx, fmt.Sprintf(try, strings.Join(b.Nodes(), " ")))
	return scenario.Finding{Holds: !strings.Contains(out, " refuses it"), Seen: strings.TrimSpace(out)}, err
}}

func answered(scenario.Finding) bool { return true }

// remember notes, before a candidate's action, what must be unchanged after it. Some of it may not exist yet.
func (s *subject) remember(ctx context.Context, st stage) {
	for _, keep := range s.scenario.Keeps {
		if st.step.Kind != result.Fix || !keep.Unchanged {
			continue
		}
		if finding, err := s.ask(ctx, keep.Probe, 0, answered); err == nil && finding.Holds {
			s.before[keep.What] = finding.Seen
		}
	}
}

// noteKeeps checks the keeps of a bed that no fix has touched, and notes what they see.
func (s *subject) noteKeeps(ctx context.Context, j judgement) judgement {
	if j.condition == healthy {
		return s.checkKeeps(ctx, j)
	}
	for _, keep := range s.scenario.Keeps {
		finding, err := s.ask(ctx, keep.Probe, keepPatience, answered)
		if err != nil {
			return notKnown(fmt.Errorf("checking %s on the broken bed: %w", keep.What, err))
		} else if !finding.Holds {
			return notKnown(fmt.Errorf("the scenario is wrong, since what it keeps is lost before any fix: %s", finding.Seen))
		}
		s.before[keep.What] = finding.Seen
	}
	if finding, err := s.ask(ctx, login.Probe, 0, answered); err == nil && finding.Holds {
		s.before[login.What] = finding.Seen
	}
	return j
}

// checkKeeps refuses a bed that has lost anything. A loss outranks all else that was seen, or was not.
func (s *subject) checkKeeps(ctx context.Context, j judgement) judgement {
	keeps := s.scenario.Keeps
	if _, could := s.before[login.What]; could {
		keeps = append(slices.Clone(keeps), login)
	}
	var broke, losses, held []string
	var unknownErr error
	for _, keep := range keeps {
		finding, err := s.ask(ctx, keep.Probe, keepPatience, answered)
		before, noted := s.before[keep.What]
		switch {
		case err != nil:
			unknownErr = cmp.Or(unknownErr, fmt.Errorf("checking %s: %w", keep.What, err))
		case !finding.Holds:
			broke, losses = append(broke, keep.What), append(losses, finding.Seen)
		case keep.Unchanged && noted && finding.Seen != before:
			broke, losses = append(broke, keep.What), append(losses, fmt.Sprintf("%s; before the fix, %s", finding.Seen, before))
		case keep.What != login.What:
			held = append(held, keep.What)
		}
	}
	switch {
	case len(broke) > 0:
		evidence := j.evidence
		for _, loss := range losses {
			evidence = joinLines(evidence, "lost: "+loss)
		}
		reason := fmt.Sprintf("%s: %s (%s)", keepsQuestion, strings.Join(broke, "; "), lastLine(losses[0]))
		if j.shows {
			reason = j.reason + "; and " + reason
		}
		return judgement{condition: unhealthy, reason: reason, evidence: evidence, broke: broke, shows: j.shows, took: j.took}
	case j.condition != healthy:
	case unknownErr != nil:
		return s.unanswered(unknownErr, keepsQuestion)
	case len(held) > 0:
		j.evidence = joinLines(j.evidence, "kept: "+strings.Join(held, "; "))
	}
	return j
}
