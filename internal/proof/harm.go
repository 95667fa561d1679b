package proof

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/snapshot"
)

// course is the snapshots of one bed. The first is from before the trigger.
type course struct{ start, end *snapshot.State }

// mostFindings is how many of a rule's findings a step lists.
const mostFindings = 8

func (m *session) takeSnapshot(ctx context.Context, known []snapshot.Facts) (*snapshot.State, error) {
	state, err := m.Snapshot(ctx, snapshot.Request{Earlier: cmp.Or(m.course.end, m.course.start), Known: known})
	if err == nil {
		m.course.end = state
	}
	return state, err
}

// noteEnd takes the snapshot of a bed that no fix has touched, for other beds to be compared with.
func (m *session) noteEnd(ctx context.Context, j judgement) judgement {
	if _, err := m.takeSnapshot(ctx, nil); err != nil {
		return notKnown(err).after(j)
	}
	return j
}

// harm is how a fix or a candidate has changed a bed.
type harm struct {
	findings []snapshot.Finding
	// unread holds the servers that no longer answer, and err says why there was no snapshot at all.
	unread []string
	err    error
	// nodes are those that it changed.
	nodes []string
}

// lookForHarm compares the bed with how it was, and notes the changes. A healthy bed gets time for its servers to answer.
func (s *inspection) lookForHarm(ctx context.Context, st stage, j judgement) judgement {
	control := s.baseline.await(ctx)
	history := snapshot.History{Start: s.course.start.Facts, Broken: s.course.start.Facts}
	if control.usual != nil {
		history.Control = &control.usual.Course
	}
	base := cmp.Or(st.base, control.course)
	if st.afterFailure {
		history.Broken = s.beforeFix.Facts
	} else if base.end != nil {
		history.Base = &snapshot.Course{Start: base.start.Facts, End: base.end.Facts}
	}
	for began := time.Now(); ; {
		lookBegan := time.Now()
		after, err := s.takeSnapshot(ctx, history.Known())
		if j.harm = (&harm{err: err}); err == nil {
			j.harm.findings, j.harm.unread = history.Judge(after.Facts)
			if st.afterFailure {
				j.changes, j.harm.nodes = snapshot.Changes(s.beforeFix, s.applied, after, control.usual)
			} else if base.end != nil {
				j.changes = snapshot.Differences(base.end, after, control.usual, s.inputs())
			}
		}
		answered := err == nil && len(j.harm.unread) == 0
		if answered || j.condition != healthy || lookBegan.Sub(began) >= s.allowance(2*answerLimit) || cmp.Or(s.Alive(ctx), rest(ctx, lookBegan)) != nil {
			return j
		}
	}
}

// inputs are the paths on the console that come from the trees under test.
func (m *session) inputs() (paths []string) {
	for _, file := range m.scenario.Bed.Files {
		if file.FS == nil {
			paths = append(paths, file.To)
		}
	}
	return paths
}

// checkRules refuses a bed on which a standing rule is broken, unless the scenario or the user allows that.
func (s *inspection) checkRules(ctx context.Context, st stage, j judgement) judgement {
	if j.harm == nil {
		j = s.lookForHarm(ctx, st, j)
	}
	for _, unseen := range s.course.start.Facts.Unanswered() {
		j.caveats = append(j.caveats, "The standing rules did not cover what gave no answer before the trigger: "+unseen+".")
	}
	var broke, losses, held []string
	for _, rule := range scenario.Rules() {
		var found []string
		caveats := len(j.caveats)
		for _, finding := range j.harm.findings {
			if finding.Rule != rule {
				continue
			}
			if why := s.whyAllowed(finding); why == "" {
				found = append(found, finding.What)
			} else if len(j.caveats) < caveats+mostFindings {
				j.caveats = append(j.caveats, fmt.Sprintf("An exception to the rule %s: %s. %s", rule, finding.What, why))
			}
		}
		if more := len(found) - mostFindings; more > 0 {
			found = append(found[:mostFindings], fmt.Sprintf("and %d more", more))
		}
		if len(found) > 0 {
			broke, losses = append(broke, string(rule)), append(losses, found...)
		} else if len(j.caveats) == caveats {
			held = append(held, string(rule))
		}
	}
	switch {
	case len(broke) > 0:
		return j.failing(rulesQuestion, "broken: ", broke, losses)
	case j.condition != healthy:
	case j.harm.err != nil:
		return notKnown(j.harm.err).after(j)
	case len(j.harm.unread) > 0:
		return notKnown(fmt.Errorf("the standing rules cannot be checked, since a server no longer answers: %s", j.harm.unread[0])).after(j)
	case len(held) > 0:
		j.checked = append(j.checked, "these standing rules hold: "+strings.Join(held, ", "))
	}
	return j
}

func (m *session) whyAllowed(finding snapshot.Finding) string {
	i := slices.IndexFunc(m.scenario.Allows, func(a scenario.Allowance) bool {
		return a.Rule == finding.Rule && strings.Contains(finding.What, a.Only)
	})
	switch {
	case i >= 0:
		return "The scenario allows it: " + strings.TrimSuffix(m.scenario.Allows[i].Why, ".") + "."
	case slices.Contains(m.allowed, finding.Rule):
		return "You allowed it."
	}
	return ""
}
