package beds

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// processStart is before anything was loaded.
var processStart = time.Now()

// Identity takes in the running program too, which has the engine and the built-in scenarios.
func (b *blueprint) Identity(ctx context.Context, catalog string) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	loaded := loadedFiles{hash, processStart}
	err = loaded.addFile(os.DirFS(filepath.Dir(program)), filepath.Base(program))
	if err == nil && catalog != "" {
		err = loaded.addScenarios(os.DirFS(catalog), ".", nil, false)
	}
	files, filesErr := b.builder.FilesDigest(ctx, b.spec.Files)
	return fmt.Sprintln(fmt.Sprintf("%x", hash.Sum(nil)), files, b.tags, b.engine.DaemonHost(), timescale.Of(time.Second)), errors.Join(err, filesErr)
}

// loadedFiles digests files that were read into memory at some time after since.
type loadedFiles struct {
	hash  io.Writer
	since time.Time
}

// addScenarios adds the files of every scenario below dir. Like the catalog's reader, it follows links, and passes
// over hidden folders and results.
func (l loadedFiles) addScenarios(catalog fs.FS, dir string, above []fs.FileInfo, inScenario bool) error {
	entries, err := fs.ReadDir(catalog, dir)
	if err != nil {
		return err
	}
	inScenario = inScenario || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "scenario.yaml" })
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, statErr := fs.Stat(catalog, name)
		switch {
		case statErr != nil: // a link that leads nowhere
		case info.Mode().IsRegular() && inScenario && !output.Wrote(catalog, name):
			err = l.addFile(catalog, name)
		case !info.IsDir() || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "_artifacts":
		case !slices.ContainsFunc(above, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
			err = l.addScenarios(catalog, name, append(above, info), inScenario)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l loadedFiles) addFile(files fs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	size, err := io.Copy(l.hash, file)
	info, statErr := file.Stat()
	if err := errors.Join(err, statErr); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(l.hash, "%q %d\n", name, size)
	// What was loaded may be an earlier version of it, so no other run may have this digest.
	if info.ModTime().After(l.since) {
		_, _ = fmt.Fprintln(l.hash, l.since.UnixNano())
	}
	return nil
}
