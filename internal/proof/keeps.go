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

const (
	// answerLimit is how long a keep may give no answer, as it does while a server restarts.
	answerLimit = 20 * time.Second
	// lossLasts is how long a thing must stay away to be lost, since a restart may hide it for a moment.
	lossLasts = 4 * time.Second
)

// login is kept in every scenario whose trigger leaves it. Checks need no SSH, so they would not miss it.
var login = scenario.Keep{What: "the SSH login, with sudo", Probe: func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
	const try = `for node in %s; do ssh -n -o ControlPath=none -o BatchMode=yes $node sudo -n true 2>&1 || echo "$node refuses it"; done`
	out, err := b.Run(ctx, fmt.Sprintf(try, strings.Join(b.Nodes(), " ")))
	return scenario.Finding{Holds: !strings.Contains(out, " refuses it"), Seen: strings.TrimSpace(out)}, err
}}

// remember notes, before the action of a tree that may be mended, what must be unchanged after it. Some of it may not
// exist yet.
func (s *inspection) remember(ctx context.Context, st stage) {
	if st.step.Kind == result.Control {
		return
	}
	for _, keep := range s.scenario.Keeps {
		if keep.Unchanged {
			s.noteIfHeld(ctx, keep)
		}
	}
	s.noteIfHeld(ctx, login)
}

func (s *inspection) noteIfHeld(ctx context.Context, keep scenario.Keep) {
	if finding, err := s.ask(ctx, keep.Probe, 0, answered); err == nil && finding.Holds {
		s.before[keep.What] = finding.Seen
	}
}

// noteKeeps checks the keeps of a broken bed that no fix has touched, and notes what they see.
func (s *inspection) noteKeeps(ctx context.Context, j judgement) judgement {
	clear(s.before) // the failing action may change what a fix then must not
	for _, keep := range s.scenario.Keeps {
		finding, err := s.askKeep(ctx, keep)
		if err == nil && finding.Holds && keep.Unchanged { // one that changes by itself would refuse every fix
			s.before[keep.What] = finding.Seen
			finding, err = s.askKeep(ctx, keep)
		}
		if err != nil {
			return notKnown(fmt.Errorf("checking %s on the broken bed: %w", keep.What, err))
		} else if !finding.Holds {
			return notKnown(fmt.Errorf("the scenario is wrong, since what it keeps is lost or changes without any fix: %s", finding.Seen))
		}
		s.before[keep.What] = finding.Seen
	}
	s.noteIfHeld(ctx, login)
	return j
}

// askKeep does not hold if the thing is lost, or is not as it was noted.
func (s *inspection) askKeep(ctx context.Context, keep scenario.Keep) (scenario.Finding, error) {
	probe := func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		finding, err := keep.Probe(ctx, b)
		if before, noted := s.before[keep.What]; noted && keep.Unchanged && finding.Holds && finding.Seen != before {
			return scenario.Finding{Seen: changed(before, finding.Seen)}, err
		}
		return finding, err
	}
	var missedAt time.Time
	return s.ask(ctx, probe, answerLimit, func(finding scenario.Finding) bool {
		missedAt = cmp.Or(missedAt, time.Now())
		return finding.Holds || time.Since(missedAt) >= s.allowance(lossLasts)
	})
}

// changed gives the lines that differ, since a keep may look at several nodes.
func changed(before, now string) string {
	only := func(text, other string) string {
		others := strings.Split(other, "\n")
		lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return slices.Contains(others, line) })
		return strings.Join(lines, ", ")
	}
	return fmt.Sprintf("%s; before, %s", cmp.Or(only(now, before), now), cmp.Or(only(before, now), before))
}

// checkKeeps refuses a bed that has lost anything.
func (s *inspection) checkKeeps(ctx context.Context, j judgement) judgement {
	keeps := s.scenario.Keeps
	if _, could := s.before[login.What]; could {
		keeps = append(slices.Clone(keeps), login)
	}
	var broke, losses, held []string
	var unknownErr error
	for _, keep := range keeps {
		switch finding, err := s.askKeep(ctx, keep); {
		case err != nil:
			unknownErr = cmp.Or(unknownErr, fmt.Errorf("checking %s: %w", keep.What, err))
		case !finding.Holds:
			broke, losses = append(broke, keep.What), append(losses, finding.Seen)
		case keep.What != login.What:
			held = append(held, keep.What)
		}
	}
	switch {
	case len(broke) > 0:
		return j.losing(broke, losses)
	case j.condition != healthy:
	case unknownErr != nil:
		return s.unanswered(unknownErr, keepsQuestion).after(j)
	case len(held) > 0:
		j.checked = append(j.checked, "kept: "+strings.Join(held, "; "))
	}
	return j
}

// losing adds what was lost and how that showed.
func (j judgement) losing(what, seen []string) judgement {
	return j.failing(keepsQuestion, "lost: ", what, seen)
}

// failing adds a harm, which outranks all that could not be seen.
func (j judgement) failing(question, label string, what, seen []string) judgement {
	reason := fmt.Sprintf("%s: %s (%s)", question, strings.Join(what, "; "), lastLine(seen[0]))
	if j.condition == unhealthy || j.condition == broken {
		reason = j.reason + "; and " + reason
	}
	for _, loss := range seen {
		j.evidence = joinLines(j.evidence, label+loss)
	}
	j.condition, j.reason, j.broke = unhealthy, reason, slices.Concat(j.broke, what)
	return j
}
