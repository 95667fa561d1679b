// Package bundle finds the logs in folders, archives and compressed files.
package bundle

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"

	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// formats are those that no text can be mistaken for, as it can for the library's zlib and brotli.
var formats = []archives.Format{
	archives.Tar{}, archives.Zip{}, archives.SevenZip{}, archives.Gz{}, archives.Bz2{}, archives.Xz{}, archives.Lz4{}, archives.Lzip{},
	archives.Zstd{DecoderOptions: []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128 << 20)}},
}

// headSize has room for a tar's first header, with its long names.
const headSize = 16 << 10

// journalMark starts a file of journald's own. It compresses long messages, so a search would miss them.
const journalMark = "LPKSHHRH"

// Visitor reads one log. Its name is a path that goes on inside each archive.
type Visitor func(name string, log io.Reader) error

// walk is the reading of one file, folder or stream that the user named.
type walk struct {
	visit Visitor
	limits
	problems []error
}

// Stream visits the logs in a file's content. It goes on past a log that cannot be read, and reports each.
func Stream(ctx context.Context, name string, content io.Reader, visit Visitor) error {
	w := &walk{visit: visit, limits: defaultLimits}
	return w.result(w.read(ctx, name, w.packed(content), 0))
}

// Folder is Stream for every file below a folder. It follows links to files only.
func Folder(ctx context.Context, dir string, visit Visitor) error {
	w, files := &walk{visit: visit, limits: defaultLimits}, os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		shown := inside(dir, name)
		if err != nil {
			return w.note(ctx, shown, err)
		}
		// A pipe would never end, and a copied folder's links often lead nowhere.
		if info, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
			return nil
		}
		return w.readEntry(ctx, shown, func() (fs.File, error) { return files.Open(name) }, w.packed, 0)
	})
	if err == nil && w.files == 0 && len(w.problems) == 0 {
		err = fmt.Errorf("%s holds no files; name the folder that has the logs", dir)
	}
	return w.result(err)
}

// inside names an entry in one line of plain text.
func inside(outer, name string) string {
	return path.Clean(outer) + strings.TrimSuffix(path.Clean("/"+strings.ReplaceAll(plain.Text(name), "\n", " ")), "/")
}

// mostProblems keeps a damaged bundle from burying its matches.
const mostProblems = 10

func (w *walk) result(stopped error) error {
	if more := len(w.problems) - mostProblems; more > 0 {
		w.problems = append(w.problems[:mostProblems], fmt.Errorf("%d more files cannot be read", more))
	}
	return errors.Join(append(w.problems, stopped)...)
}

// note records why a file could not be read. It returns only an error that must end the walk.
func (w *walk) note(ctx context.Context, name string, err error) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case w.passed != nil:
		return w.passed
	case err != nil:
		w.problems = append(w.problems, fmt.Errorf("reading %s: %w", name, err))
	}
	return nil
}

func (w *walk) readEntry(ctx context.Context, name string, open func() (fs.File, error), count func(io.Reader) io.Reader, layers int) error {
	if err := w.countFile(); err != nil {
		return err
	}
	file, err := open()
	if err != nil {
		return w.note(ctx, name, err)
	}
	defer func() { _ = file.Close() }()
	return w.read(ctx, name, count(file), layers)
}

func (w *walk) read(ctx context.Context, name string, content io.Reader, layers int) error {
	return w.note(ctx, name, w.unpack(ctx, name, content, layers))
}

func (w *walk) unpack(ctx context.Context, name string, content io.Reader, layers int) error {
	buffered := bufio.NewReaderSize(content, headSize)
	head, err := buffered.Peek(headSize)
	if content = buffered; err != nil && !errors.Is(err, io.EOF) {
		content = io.MultiReader(bytes.NewReader(head), failing{err}) // what came before the damage still counts
	}
	for _, format := range formats {
		if match, err := format.Match(ctx, "", bytes.NewReader(head)); err == nil && match.ByStream {
			return w.open(ctx, format, name, content, layers+1)
		}
	}
	if bytes.HasPrefix(head, []byte(journalMark)) {
		return errors.New("it is in journald's own format; pipe in the output of journalctl --file")
	}
	return w.visit(name, content)
}

func (w *walk) open(ctx context.Context, format archives.Format, name string, content io.Reader, layers int) error {
	if layers > mostLayers {
		return fmt.Errorf("it is packed more than %d times; unpack it first", mostLayers)
	}
	if compression, ok := format.(archives.Decompressor); ok {
		unpacked, err := compression.OpenReader(content)
		if err != nil {
			return err
		}
		defer func() { _ = unpacked.Close() }()
		return w.unpack(ctx, name, w.unpacked(unpacked), layers)
	}
	_, streams := format.(archives.Tar)
	if !streams {
		copied, err := seekable(content)
		if err != nil {
			return err
		}
		defer func() { _ = copied.Close() }()
		content = copied
	}
	err := format.(archives.Extractor).Extract(ctx, content, func(ctx context.Context, entry archives.FileInfo) error {
		if !entry.Mode().IsRegular() {
			return w.countFile()
		}
		return w.readEntry(ctx, inside(name, entry.NameInArchive), entry.Open, w.unpacked, layers)
	})
	if err == nil && streams { // the checksum of a compressed tar comes after its end, and so may more text
		return w.visit(name, content)
	}
	return err
}

// seekable copies a zip, whose index is at its end, into a file that has no name and so cannot be left behind.
func seekable(content io.Reader) (*os.File, error) {
	file, err := os.CreateTemp("", "kuberepro-zip-")
	if err != nil {
		return nil, fmt.Errorf("making a temporary copy (TMPDIR says where): %w", err)
	}
	removeErr := os.Remove(file.Name())
	size, copyErr := io.Copy(file, io.LimitReader(content, largestZip+1))
	if size > largestZip {
		copyErr = fmt.Errorf("a zip may have %d GiB; unpack it, and name the folder", largestZip>>30)
	}
	_, seekErr := file.Seek(0, io.SeekStart)
	if err := errors.Join(removeErr, copyErr, seekErr); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }
