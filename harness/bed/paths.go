package bed

import (
	"io/fs"
	"path"
	"strings"

	"github.com/kuberepro/kuberepro/harness/image"
)

// Paths lists the paths that a file, or each file of a folder, gets. Of a module's folder it knows only the top.
func Paths(file image.File) (paths []string) {
	if file.FS == nil {
		return []string{path.Clean(file.To)}
	}
	_ = fs.WalkDir(file.FS, file.From, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is reported when it is copied
		if err == nil && !entry.IsDir() {
			if file.From != "." {
				name = strings.TrimPrefix(name, file.From)
			}
			paths = append(paths, path.Join(file.To, name))
		}
		return err
	})
	return paths
}
