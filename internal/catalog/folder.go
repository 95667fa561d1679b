package catalog

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
	"unicode/utf8"

	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/suggest"
)

// The limits on a scenario's folder.
const (
	mostFiles       = 1000
	mostFolderBytes = 16 << 20
)

// folder is where a scenario or a preset finds its files.
type folder struct {
	files fs.FS
	// shown is its path in messages.
	shown string
}

func (f folder) show(name string) string { return filepath.Join(f.shown, name) }

// readFolder takes a scenario's files into memory, so that an edit during a run changes no bed. Text is kept as
// UTF-8 with Unix line ends, however it was saved.
func readFolder(source folder) (folder, error) {
	files, room := fstest.MapFS{}, int64(mostFolderBytes)
	err := fs.WalkDir(source.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", source.show(name), err)
		case name != "." && entry.IsDir() && isClutter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), ".#"): // an editor's lock
			return nil
		}
		info, err := fs.Stat(source.files, name)
		if err != nil || !info.Mode().IsRegular() {
			return format.Line(source.show(name), 1).Problem("this is no file, nor a link to one inside the scenario's folder; put the file itself here")
		}
		if room -= info.Size(); room < 0 || len(files) == mostFiles {
			return format.Line(source.show(name), 1).Problem(fmt.Sprintf(
				"with this file the scenario's folder has more than %d MiB or %d files; move some out", mostFolderBytes>>20, mostFiles))
		}
		content, err := fs.ReadFile(source.files, name)
		if err != nil {
			return fmt.Errorf("%s: %w", source.show(name), err)
		}
		files[name] = &fstest.MapFile{Data: normalised(content)}
		return nil
	})
	return folder{files, source.shown}, err
}

// isClutter knows the folders of tools and of results, such as .git and _artifacts.
func isClutter(name string) bool { return strings.HasPrefix(name, ".") || name == "_artifacts" }

func normalised(content []byte) []byte {
	text, err := io.ReadAll(plain.Decode(bytes.NewReader(content)))
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return content
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// find returns the clean form of a path that a file names, or says what is wrong with it.
func (f folder) find(name string) (string, error) {
	clean := path.Clean(name)
	if !fs.ValidPath(clean) {
		return "", fmt.Errorf("the path %q leaves the scenario's folder; copy the file into it", name)
	}
	if _, err := fs.Stat(f.files, clean); err == nil {
		return clean, nil
	}
	var names []string
	_ = fs.WalkDir(f.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != fileName {
			names = append(names, name)
		}
		return nil
	})
	if len(names) == 0 {
		return "", fmt.Errorf("there is no file %q in the scenario's folder", name)
	}
	return "", fmt.Errorf("there is no file %q in the scenario's folder; did you mean %s?", name, suggest.Nearest(clean, names))
}
