package catalog

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

// addFiles puts a preset's files before the scenario's, even if a step asks for the preset later. Of two files at
// one path the console gets the later.
func (b *builder) addFiles(files []image.File) {
	if b.from.files != shared.files {
		b.Bed.Files = append(b.Bed.Files, files...)
		return
	}
	b.Bed.Files = slices.Insert(b.Bed.Files, b.presetFiles, files...)
	b.presetFiles += len(files)
}

// addOwnFiles puts the scenario's files in /work, but for those that hold the signature to describe it.
func (b *builder) addOwnFiles() {
	entries, _ := fs.ReadDir(b.Files, ".") // it is in memory
	for _, entry := range entries {
		if name := entry.Name(); name != fileName && name != "logs" && path.Ext(name) != ".md" && !isEditorsCopy(name) {
			b.addFiles([]image.File{{FS: b.Files, From: name, To: path.Join(bed.WorkDir, name)}})
			b.noteTexts(name)
		}
	}
	b.noteReplacedFiles()
}

func isEditorsCopy(name string) bool { return strings.Contains(name, fileName) }

// noteReplacedFiles adds a caveat for each file of the scenario that takes another's place.
func (b *builder) noteReplacedFiles() {
	sources := map[string]string{}
	for i, file := range b.Bed.Files {
		source := "a preset's"
		if i >= b.presetFiles {
			source = "the one from " + file.From
		}
		paths := bed.Paths(file)
		if folder := path.Clean(file.To); sources[folder] != "" && !slices.Contains(paths, folder) { // it may be a module's, whose files are not known yet
			paths = append(paths, folder)
		}
		for _, name := range paths {
			if earlier := sources[name]; earlier != "" && earlier != source {
				b.Caveats = append(b.Caveats, fmt.Sprintf("%s comes from the scenario's %s, in place of %s.", name, file.From, earlier))
			}
			sources[name] = source
		}
	}
}

// onConsole reports whether the bed's files include this path from /work.
func (b *builder) onConsole(name string) bool {
	return slices.ContainsFunc(b.Bed.Files, func(file image.File) bool {
		return slices.Contains(bed.Paths(file), path.Join(bed.WorkDir, name))
	})
}
