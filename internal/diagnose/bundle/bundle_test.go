package bundle

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/mholt/archives"
)

type files map[string]string

func (f files) fs() fstest.MapFS {
	tree := fstest.MapFS{}
	for name, content := range f {
		tree[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	}
	return tree
}

func archived(t *testing.T, format archives.Archiver, content files) string {
	tree := content.fs()
	var entries []archives.FileInfo
	for _, name := range slices.Sorted(maps.Keys(content)) {
		info, err := tree.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		entries = append(entries, archives.FileInfo{FileInfo: info, NameInArchive: name, Open: func() (fs.File, error) { return tree.Open(name) }})
	}
	var out bytes.Buffer
	if err := format.Archive(t.Context(), &out, entries); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func compressed(t *testing.T, format archives.Compressor, content string) string {
	var out bytes.Buffer
	w, err := format.OpenWriter(&out)
	if err == nil {
		_, err = io.WriteString(w, content)
		err = errors.Join(err, w.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// collect notes each log that has any text.
func (f files) collect(name string, log io.Reader) error {
	content, err := io.ReadAll(log)
	if text := strings.Trim(string(content), "\x00"); text != "" {
		f[name] = text
	}
	return err
}

var compressions = []archives.Compressor{
	archives.Gz{}, archives.Bz2{CompressionLevel: 1}, archives.Bz2{CompressionLevel: 9}, archives.Xz{}, archives.Zstd{}, archives.Lz4{},
}

func TestLogsAreFoundByTheirOwnNamesHoweverTheyArePacked(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		want := files{}
		var pack func(name string, layers int) string
		pack = func(name string, layers int) string {
			switch choice := random.IntN(4); {
			case layers == 0 || choice == 0:
				want[name] = "the log " + name + strings.Repeat(".", random.IntN(2*headSize))
				return want[name]
			case choice == 1:
				return compressed(t, compressions[random.IntN(len(compressions))], pack(name, layers-1))
			}
			format := []archives.Archiver{archives.Tar{}, archives.Zip{}}[random.IntN(2)]
			return archived(t, format, files{"node1/a.log": pack(name+"/node1/a.log", layers-1), "b": pack(name+"/b", layers-1)})
		}
		got := files{}
		if err := Stream(t.Context(), "top", strings.NewReader(pack("top", 4)), got.collect); err != nil || !maps.Equal(got, want) {
			t.Errorf("seed %d: got %v (%v), want %v", seed, slices.Sorted(maps.Keys(got)), err, slices.Sorted(maps.Keys(want)))
		}
	}
}

func TestEachCompressionIsRead(t *testing.T) {
	for _, format := range compressions {
		got := files{}
		if err := Stream(t.Context(), "log", strings.NewReader(compressed(t, format, "text")), got.collect); err != nil || got["log"] != "text" {
			t.Errorf("%T: got %q (%v)", format, got, err)
		}
	}
}

func TestTextThatStartsLikeAFormatIsText(t *testing.T) {
	for _, text := range []string{"x^ is zlib's start", "HKEY_LOCAL_MACHINE", "PK", "8O", "(S"} {
		got := files{}
		if err := Stream(t.Context(), "log.gz", strings.NewReader(text), got.collect); err != nil || got["log.gz"] != text {
			t.Errorf("%q: got %q (%v)", text, got, err)
		}
	}
}

func TestWhatCannotBeReadIsAnErrorAndHidesNothingElse(t *testing.T) {
	whole, deep := compressed(t, archives.Gz{}, "text"), "text"
	for range mostLayers + 1 {
		deep = compressed(t, archives.Gz{}, deep)
	}
	tarball := compressed(t, archives.Gz{}, archived(t, archives.Tar{}, files{"a": "text"}))
	for name, c := range map[string]struct {
		input      io.Reader
		says, read string
	}{
		"cut off":     {strings.NewReader(whole[:len(whole)-4]), "unexpected EOF", "cut off"},
		"cut off tar": {strings.NewReader(tarball[:len(tarball)-4]), "unexpected EOF", "cut off tar/a"},
		"zip":         {strings.NewReader("PK\x03\x04 and more"), "not a valid zip", ""},
		"too deep":    {strings.NewReader(deep), "packed more than", ""},
		"failing":     {iotest.ErrReader(io.ErrClosedPipe), "closed pipe", ""},
		"journal":     {strings.NewReader(archived(t, archives.Tar{}, files{"a": journalMark, "b": "text"})), "journal/a: it is in journald's", "journal/b"},
	} {
		got := files{}
		err := Stream(t.Context(), name, c.input, got.collect)
		if err == nil || !strings.Contains(err.Error(), c.says) || strings.Join(slices.Collect(maps.Keys(got)), "") != c.read {
			t.Errorf("%s: read %q, with the error %v", name, got, err)
		}
	}
}

func TestALimitEndsTheWalk(t *testing.T) {
	large := compressed(t, archives.Zstd{}, strings.Repeat("x", 8<<20))
	for says, content := range map[string]files{
		"may unpack to 1 MiB": {"a": large, "z": "text"},
		"may hold 3 files":    {"a": "", "b": "", "c": "", "z": "text"},
	} {
		w, got := &walk{limits: limits{mostFiles: 3, freeBytes: 1 << 20, mostGrowth: 10}}, files{}
		w.visit = got.collect
		err := w.result(w.read(t.Context(), "top", w.packed(strings.NewReader(archived(t, archives.Tar{}, content))), 0))
		if err == nil || !strings.Contains(err.Error(), says) || got["top/z"] != "" || len(got["top/a"]) > 2<<20 {
			t.Errorf("got the error %v, want %q and no more reading", err, says)
		}
	}
}

func TestAFolderWithLinksAndPipes(t *testing.T) {
	dir := t.TempDir()
	if err := Folder(t.Context(), dir, files{}.collect); err == nil {
		t.Error("an empty folder is no error")
	}
	if err := errors.Join(
		os.CopyFS(dir, files{"pods/0.log.gz": compressed(t, archives.Gz{}, "rotated"), "odd\nname": "text"}.fs()),
		os.Symlink("pods/0.log.gz", filepath.Join(dir, "link")), os.Symlink("absent", filepath.Join(dir, "dangling")),
		os.Symlink(".", filepath.Join(dir, "loop")), syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	got, want := files{}, files{dir + "/pods/0.log.gz": "rotated", dir + "/link": "rotated", dir + "/odd name": "text"}
	if err := Folder(t.Context(), dir+"/", got.collect); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
