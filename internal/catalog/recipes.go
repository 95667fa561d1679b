package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
)

// define makes a bed's modules and roots known, to it and to what builds on it.
func (b *builder) define(given format.Bed, at format.Place) {
	for _, name := range slices.Sorted(maps.Keys(given.Modules)) {
		module, at := given.Modules[name], at.Key("modules").Key(name)
		if err := scenario.CheckName(name); err != nil {
			b.problem(at, err.Error())
		}
		b.path(at, "pins/"+name+".mod")
		b.path(at, "pins/"+name+".sum")
		b.modules[name] = &image.Module{Name: name, Pins: b.from.files, Tags: module.Tags, Stamp: module.Stamp, IgnoreReplace: module.IgnoreReplace}
	}
	for _, name := range slices.Sorted(maps.Keys(given.Roots)) {
		if err := scenario.CheckName(name); err != nil {
			b.problem(at.Key("roots").Key(name), err.Error())
		}
		b.roots[name] = &image.Image{Name: name, From: image.Debian, Packages: given.Roots[name].Packages, Parts: given.Roots[name].Parts}
	}
}

func (b *builder) addTo(img *image.Image, given format.Additions, at format.Place) {
	img.Packages, img.Parts = append(img.Packages, given.Packages.Packages...), append(img.Parts, given.Parts...)
	img.Files = append(img.Files, b.files(given.Files, at.Key("files"))...)
	if given.Script != "" {
		img.Script = strings.TrimPrefix(img.Script+"\n"+given.Script, "\n")
		b.Texts = append(b.Texts, Text{At: at.Key("script").Text(), Content: given.Script, Bash: true})
	}
}

// path returns the clean path of a file in the folder that is being read, or nothing after noting a mistake.
func (b *builder) path(at format.Place, name string) string {
	clean, err := b.from.find(name)
	if err != nil {
		b.problem(at, err.Error())
	} else if b.from.files == shared.files {
		b.Fixtures = append(b.Fixtures, shared.show(clean))
	}
	return clean
}

func (b *builder) files(given []format.File, at format.Place) []image.File {
	var files []image.File
	for i, file := range given {
		at := at.Index(i)
		if !path.IsAbs(file.To) {
			b.problem(at.Key("to"), fmt.Sprintf("%q is not an absolute path, such as /work/%s", file.To, path.Base(file.To)))
		}
		inModule := path.Clean(cmp.Or(file.Program, file.From))
		switch {
		case !b.exactlyOne(at, "from and program", file.From != "", file.Program != ""):
		case file.Module == "" && file.Program != "":
			b.problem(at.Key("program"), "a program needs the module that it is built from")
		case file.Module == "":
			if from := b.path(at.Key("from"), file.From); from != "" {
				files = append(files, image.File{FS: b.from.files, From: from, To: file.To})
				b.noteTexts(from)
			}
		case !fs.ValidPath(inModule):
			b.problem(at, fmt.Sprintf("the path %q leaves the module", inModule))
		case b.choose(at.Key("module"), "module", file.Module, slices.Sorted(maps.Keys(b.modules))):
			files = append(files, image.File{Module: b.modules[file.Module], From: inModule, To: file.To, Compile: file.Program != ""})
		}
	}
	return files
}

func (b *builder) noteTexts(from string) {
	_ = fs.WalkDir(b.from.files, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(b.from.files, name)
		b.Texts = append(b.Texts, Text{At: format.Line(b.from.show(name), 1), Content: string(content)})
		return err
	})
}
