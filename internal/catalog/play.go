package catalog

import (
	"path"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/kubespray"
)

// expectFailure tells the steps that are built after it which failures may be the scenario's bug.
func (b *builder) expectFailure(file format.Scenario) {
	b.anyFailureCounts = file.Symptom.Unhealthy && slices.ContainsFunc(slices.Concat(file.Setup, file.Trigger, file.Action), func(step format.Step) bool {
		return step.Render != "" || step.Kubespray != nil && step.Kubespray.Playbook != ""
	})
	b.namedFailures = slices.DeleteFunc([]string{oneLine(file.Symptom.FailsWith), oneLine(file.Health.Refuses)}, func(text string) bool { return text == "" })
}

func (b *builder) play(given format.Play, at format.Place) (scenario.Step, []scenario.Command) {
	b.usePreset("playbooks", at)
	play := kubespray.Play{Ours: given.StandIn, Whole: slices.Contains(b.presets, "kubespray")}
	if play.Whole && given.StandIn != "" {
		b.problem(at.Key("standIn"), "the preset kubespray is for a checkout's own playbooks; remove standIn")
	}
	if given.StandIn != "" {
		if !b.onConsole(given.StandIn) {
			b.path(at.Key("standIn"), given.StandIn)
		}
		if !slices.Contains(b.StandIns, kubespray.StandIn) {
			b.StandIns = slices.Insert(b.StandIns, 0, kubespray.StandIn)
		}
	}
	switch {
	case given.Playbook != "":
		if play.Theirs = []string{given.Playbook}; len(given.Tags) > 0 {
			play.Theirs = append(play.Theirs, "--tags", strings.Join(given.Tags, ","))
		}
		play.Theirs = append(play.Theirs, given.Arguments...)
		kubespray.NoteArguments(given.Arguments)
	case given.StandIn == "":
		b.problem(at, "give a checkout's playbook, or a short one of your own under standIn, or both")
	case len(given.Tags)+len(given.Arguments) > 0:
		b.problem(at, "tags and arguments are for a checkout's playbook; name that under playbook")
	}
	return b.usePlay(play)
}

func (b *builder) render(template string, at format.Place) (scenario.Step, []scenario.Command) {
	b.usePreset("playbooks", at)
	play, err := kubespray.Render(template)
	if err != nil {
		b.problem(at, err.Error())
	}
	return b.usePlay(play)
}

func (b *builder) usePlay(play kubespray.Play) (scenario.Step, []scenario.Command) {
	play.AnyFailureCounts, play.NamedFailures = b.anyFailureCounts, b.namedFailures
	b.plays = append(b.plays, play)
	b.Components = kubespray.Components(b.plays)
	// The tags and arguments are only the bed's short cut through it.
	playbook := "cluster.yml"
	if len(play.Theirs) > 0 && !path.IsAbs(play.Theirs[0]) {
		playbook = play.Theirs[0]
	}
	return play.Run, []scenario.Command{{Where: inCheckout, Run: kubesprayCommand(shellescape.Quote(playbook))}}
}
