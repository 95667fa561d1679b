package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
)

var shared = folder{fixtures.FS, "fixtures"}

// Presets lists the presets' names.
func Presets() []string {
	names, _ := fs.Glob(shared.files, "presets/*.yaml") // the pattern is sound
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// ReadPreset returns one of Presets.
func ReadPreset(name string) (format.Preset, format.Place, error) {
	file := "presets/" + name + ".yaml"
	text, err := fs.ReadFile(shared.files, file)
	if err != nil {
		return format.Preset{}, format.Place{}, err
	}
	return format.Decode[format.Preset](shared.show(file), text)
}

// usePreset adds a preset once, however many others build on it.
func (b *builder) usePreset(name string, at format.Place) {
	if slices.Contains(b.presets, name) || !b.choose(at, "preset", name, Presets()) {
		return
	}
	b.presets = append(b.presets, name)
	preset, top, err := ReadPreset(name)
	if err != nil {
		b.problems = append(b.problems, err)
		return
	}
	if kind := bed.Kind(preset.Kind); kind != "" {
		if b.Bed.Kind != "" {
			b.problem(at, fmt.Sprintf("the bed cannot be both %s and %s; keep one of those presets", b.Bed.Kind, kind))
		}
		b.Bed.Kind = kind
	}
	defer b.inPresets()()
	b.path(at, "presets/"+name+".yaml")
	b.bed(preset.Bed, top.Key("bed"))
	b.offer(preset, top)
	b.declare(preset.Variables)
	b.StandIns = append(b.StandIns, preset.StandIns...)
}

func (b *builder) bed(given format.Bed, at format.Place) {
	if given.Preset != "" {
		b.usePreset(given.Preset, at.Key("preset"))
	}
	for i, name := range given.With {
		b.usePreset(name, at.Key("with").Index(i))
	}
	b.define(given, at)

	spec := &b.Bed
	spec.Nodes = cmp.Or(given.Nodes, spec.Nodes)
	b.addTo(&spec.Node, given.Node, at.Key("node"))
	b.addTo(&spec.Console, given.Console, at.Key("console"))
	b.addTo(&spec.Mirror, given.Mirror, at.Key("mirror"))
	b.addFiles(b.files(given.Files, at.Key("files")))
	for i, pod := range given.Pods {
		at := at.Key("pods").Index(i)
		b.Texts = append(b.Texts, Text{At: at.Key("entrypoint"), Content: strings.Join(pod.Entrypoint, " ")})
		b.choose(at.Key("root"), "root", pod.Root, slices.Sorted(maps.Keys(b.roots)))
		spec.Node.Pods = append(spec.Node.Pods, image.Pod{
			Ref: pod.Ref, Root: b.roots[pod.Root], Files: b.files(pod.Files, at.Key("files")), Entrypoint: pod.Entrypoint, Component: pod.Component,
		})
	}
	for i, log := range given.Logs {
		at := at.Key("logs").Index(i)
		spec.Logs = append(spec.Logs, bed.Log{Name: log.Name, Node: b.oneNode(log.Node, at), Script: b.script(log.Script, at)})
	}

	spec.ControllerManager = spec.ControllerManager || given.ControllerManager
	spec.OwnInit, spec.OwnCNI = spec.OwnInit || given.OwnInit, spec.OwnCNI || given.OwnCNI
	spec.KubeadmPatches = append(spec.KubeadmPatches, given.KubeadmPatches...)
	if spec.FeatureGates == nil && len(given.FeatureGates) > 0 {
		spec.FeatureGates = map[string]bool{}
	}
	maps.Copy(spec.FeatureGates, given.FeatureGates)
}
