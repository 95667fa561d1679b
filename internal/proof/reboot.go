package proof

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// bootGrace is added to the time that health may take, for the programs that start after a node is up.
const bootGrace = 30 * time.Second

// outlastReboot reboots the nodes that a cure has changed, and asks for health again.
func (s *inspection) outlastReboot(ctx context.Context, st stage, j judgement) judgement {
	if j.condition != healthy || st.reboot == nil || len(j.harm.nodes) == 0 {
		return j
	}
	if s.FullDisk(ctx) != nil { // the step fails for that, and a reboot would empty a disk that is in memory
		return j
	}
	nodes := strings.Join(j.harm.nodes, " and ")
	again := s.afterReboot(ctx, j.harm.nodes)
	switch again.condition {
	case healthy:
		j.checked = append(j.checked, "the bed is healthy again after a reboot of "+nodes)
		return j
	case unknown:
		return again.after(j)
	}
	switch control := st.reboot(ctx, j.harm.nodes); control.condition {
	case unknown:
		return control.after(j)
	case healthy:
		j.condition, j.evidence = unhealthy, again.evidence
		j.reason, j.broke = fmt.Sprintf("%s of %s: %s", rebootQuestion, nodes, again.reason), append(j.broke, "reboot")
	default:
		j.caveats = append(j.caveats, fmt.Sprintf(
			"Whether the cure outlasts a reboot is not known: even without the trigger, the bed is not healthy after %s has rebooted (%s).", nodes, control.reason))
	}
	return j
}

// afterReboot repeats the action too, since that is what the reporter will run next.
func (m *session) afterReboot(ctx context.Context, nodes []string) judgement {
	m.Mark("after a reboot of " + strings.Join(nodes, " and "))
	s := m.inspect()
	s.afterFix, s.getsExtraTime = true, true
	s.health.Within += bootGrace
	err := m.Reboot(ctx, nodes)
	if err == nil {
		s.since, err = m.Now(ctx)
	}
	if err != nil {
		return notKnown(err)
	}
	return s.actAndWatch(ctx, stage{symptom: s.symptom, want: healthy, afterFailure: true})
}

// rebootedControls holds what became of the control after each set of nodes was rebooted.
type rebootedControls struct {
	mu      sync.Mutex
	byNodes map[string]judgement
}

// rebootControl tells a cure that does not last from a bed that no reboot leaves healthy. Only a failure needs it.
func (p *proof) rebootControl(ctx context.Context, nodes []string) judgement {
	control := p.base.control()
	if control == nil {
		return judgement{condition: healthy}
	}
	p.rebooted.mu.Lock()
	defer p.rebooted.mu.Unlock()
	control.folder += "-rebooted-" + strings.Join(nodes, "-")
	if j, known := p.rebooted.byNodes[control.folder]; known {
		return j
	}
	p.observer.Note("the bed is not healthy after a reboot, so one without the trigger is rebooted too")
	m, err := p.base.start(ctx, filepath.Join(p.options.Out, p.folderOf(control)), false)
	if m != nil {
		defer p.release(ctx, control, m)
	}
	if err != nil {
		return notKnown(err)
	}
	m.baseline = p.baseline
	j := m.run(ctx, control.stages[0])
	if j.condition != healthy {
		j.condition, j.reason = unknown, "a second control was not healthy: "+j.reason
	} else if !j.excused {
		began := time.Now()
		if j = m.afterReboot(ctx, nodes); j.condition != healthy {
			if err := m.Starved(ctx, began); err != nil {
				j = notKnown(err)
			}
		}
	}
	if p.rebooted.byNodes == nil {
		p.rebooted.byNodes = map[string]judgement{}
	}
	p.rebooted.byNodes[control.folder] = j
	return j
}
