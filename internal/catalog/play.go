package catalog

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/kubespray"
)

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
	b.plays = append(b.plays, play)
	b.Components = kubespray.Components(b.plays)
	return play.Run, []scenario.Command{{Where: "Run Kubespray again", Run: play.Command()}}
}

// onConsole reports whether the bed's files include this path from /work.
func (b *builder) onConsole(name string) bool {
	return slices.ContainsFunc(b.Bed.Files, func(file image.File) bool {
		inside, below := strings.CutPrefix(path.Join(bed.WorkDir, name), file.To)
		if !below || file.FS == nil {
			return false
		}
		_, err := fs.Stat(file.FS, path.Join(file.From, inside))
		return err == nil
	})
}
