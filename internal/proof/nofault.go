package proof

import (
	"context"

	"github.com/kuberepro/kuberepro/harness/result"
)

// proveSound is the whole proof of a scenario with no fault: the base, with the user's change, must be healthy,
// and so must a candidate.
func (p *proof) proveSound(ctx context.Context) []*trial {
	st := stage{step: result.Step{Kind: result.Control, Name: p.base.condition()}, symptom: p.base.Symptom, want: healthy, isCompared: p.candidate != nil}
	if own := p.options.Own; own.Given() {
		st.step.Name, st.change = "with "+own.name(), own.apply
	}
	control := &trial{folder: "control", variant: p.base, stages: []stage{st}, leaveRunning: p.options.Keep}
	if p.candidate != nil {
		return p.besideControl(ctx, control, p.candidateTrials(nil, course{})[0])
	}
	p.runTrial(ctx, control)
	return []*trial{control}
}
