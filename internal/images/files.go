package images

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/store/output"
)

// folderLimit is the most that one folder may hold, so that a wrong path is refused and not copied.
const folderLimit = 256 << 20

// Gather compiles or downloads files and checks that they can be read, so that Copy is quick.
func (b *Builder) Gather(ctx context.Context, files []image.File) error {
	if err := b.compile(ctx, files); err != nil {
		return err
	}
	return b.writeTar(ctx, io.Discard, files)
}

// Copy places files in a running container.
func (b *Builder) Copy(ctx context.Context, container string, files []image.File) error {
	if len(files) == 0 {
		return nil
	}
	if err := b.compile(ctx, files); err != nil {
		return err
	}
	unpack := docker.Shell(container, "tar -x --keep-directory-symlink -C /")
	return b.engine.Feed(ctx, unpack, func(w io.Writer) error { return b.writeTar(ctx, w, files) })
}

// writeTar writes files without times or owners, so the same content gives the same bytes.
func (b *Builder) writeTar(ctx context.Context, w io.Writer, files []image.File) error {
	archive := tar.NewWriter(w)
	for _, file := range files {
		fsys, from, ignored, err := b.locate(ctx, file)
		if err == nil {
			err = addTree(archive, fsys, from, file.To, ignored)
		}
		if err != nil {
			return fmt.Errorf("reading the source of %s: %w", file.To, err)
		}
	}
	return archive.Close()
}

// locate returns where a file is read from, and the paths there that are left out.
func (b *Builder) locate(ctx context.Context, file image.File) (fsys fs.FS, from string, ignored []string, err error) {
	dir := b.sources[file.Component].Dir
	switch {
	case file.FS != nil:
		return file.FS, file.From, nil, nil
	case file.Compile:
		p, err := readPin(file.Module)
		if err != nil {
			return nil, "", nil, err
		}
		dir, err := b.programsDir(file.Module)
		return os.DirFS(dir), programName(p.Path, file.From), nil, err
	case file.Module != nil:
		dir, err = b.ModuleDir(ctx, file.Module)
	case b.Image(file.Component) != "":
		content, err := b.ImageFile(ctx, b.Image(file.Component), "/"+file.From)
		return fstest.MapFS{file.From: {Data: content}}, file.From, nil, err
	case dir == "":
		err = fmt.Errorf("no folder was given for the component %q", file.Component)
	}
	if err == nil && b.FromTree(file) {
		ignored = b.ignoredBelow(ctx, dir, file.From)
	}
	return os.DirFS(dir), file.From, ignored, err
}

// ignoredBelow returns what git ignores inside a folder of a tree, and tells the user once that it is left out.
func (b *Builder) ignoredBelow(ctx context.Context, tree, folder string) []string {
	ignored := slices.DeleteFunc(source.Ignored(ctx, tree), func(name string) bool {
		return folder != "." && !strings.HasPrefix(name, folder+"/")
	})
	const mostShown = 8
	shown := strings.Join(ignored[:min(len(ignored), mostShown)], ", ")
	if len(ignored) > mostShown {
		shown += fmt.Sprintf(" and %d more", len(ignored)-mostShown)
	}
	note := fmt.Sprintf("leaving out what git ignores in %s (`git add --force` takes a file in): %s", tree, shown)
	if _, told := b.told.LoadOrStore(note, true); len(ignored) > 0 && !told {
		b.note(note)
	}
	return ignored
}

// FromTree reports whether a file comes from one of the user's trees, and so can change at any time.
func (b *Builder) FromTree(file image.File) bool {
	if file.Module != nil {
		return b.sources[file.Module.Name].Dir != ""
	}
	return b.sources[file.Component].Dir != ""
}

// addTree lists a tree before it writes any of it, so one that is too large is refused at once.
func addTree(archive *tar.Writer, fsys fs.FS, from, to string, ignored []string) error {
	var names []string
	var headers []*tar.Header
	var total int64
	err := fs.WalkDir(fsys, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != from && (isClutter(fsys, name) || slices.Contains(ignored, name)) {
			return fs.SkipDir
		}
		if !entry.IsDir() && (slices.Contains(ignored, name) || output.Wrote(fsys, name)) {
			return nil
		}
		header, err := headerFor(fsys, name, entry)
		if err != nil || header == nil {
			return err
		}
		if total += header.Size; total > folderLimit && name != from {
			return fmt.Errorf("the folder holds more than %d MiB; move large files out of it, or have git ignore them", folderLimit>>20)
		}
		inside := name
		if from != "." {
			inside = strings.TrimPrefix(name, from)
		}
		header.Name = path.Join(".", to, inside)
		names, headers = append(names, name), append(headers, header)
		return nil
	})
	for i := 0; err == nil && i < len(names); i++ {
		err = addEntry(archive, fsys, names[i], headers[i])
	}
	return err
}

// isClutter recognises git's own files and Python virtual environments, which are large and never read.
func isClutter(fsys fs.FS, dir string) bool {
	_, err := fs.Stat(fsys, path.Join(dir, "pyvenv.cfg"))
	return err == nil || path.Base(dir) == ".git"
}

// headerFor returns nil for sockets, pipes and devices.
func headerFor(fsys fs.FS, name string, entry fs.DirEntry) (*tar.Header, error) {
	info, err := entry.Info()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return &tar.Header{Typeflag: tar.TypeDir, Mode: 0o755}, nil
	case info.Mode().IsRegular():
		return &tar.Header{Typeflag: tar.TypeReg, Mode: 0o644, Size: info.Size()}, nil
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := fs.ReadLink(fsys, name)
		return &tar.Header{Typeflag: tar.TypeSymlink, Mode: 0o777, Linkname: target}, err
	}
	return nil, nil
}

func addEntry(archive *tar.Writer, fsys fs.FS, name string, header *tar.Header) error {
	if header.Typeflag != tar.TypeReg {
		return archive.WriteHeader(header)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// Embedded files and module archives have no run bit, so the content decides.
	content := bufio.NewReader(file)
	if start, _ := content.Peek(4); bytes.HasPrefix(start, []byte("#!")) || string(start) == "\x7fELF" {
		header.Mode = 0o755
	}
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err = io.Copy(archive, content)
	return err
}
