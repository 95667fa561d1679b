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
	"github.com/kuberepro/kuberepro/internal/catalog/kubespray"
)

func (b *builder) play(given format.Play, at format.Place) (scenario.Step, []scenario.Command) {
	b.usePreset("playbooks", at)
	if !b.onConsole(given.StandIn) {
		b.path(at.Key("standIn"), given.StandIn)
	}
	if !slices.Contains(b.StandIns, kubespray.StandIn) {
		b.StandIns = slices.Insert(b.StandIns, 0, kubespray.StandIn)
	}
	play := kubespray.Play{Ours: given.StandIn}
	switch {
	case given.Playbook != "":
		if play.Theirs = []string{given.Playbook}; len(given.Tags) > 0 {
			play.Theirs = append(play.Theirs, "--tags", strings.Join(given.Tags, ","))
		}
		if play.Theirs = append(play.Theirs, given.Arguments...); len(b.Components) == 0 {
			b.Components = play.Components()
		}
	case len(given.Tags)+len(given.Arguments) > 0:
		b.problem(at, "tags and arguments are for a checkout's playbook; name that under playbook")
	}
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
