package images

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

func builder(t *testing.T, sources source.Set) *Builder {
	return New(&docker.Engine{Arch: "amd64"}, &workspace.Run{Home: workspace.Home(t.TempDir()), Dir: t.TempDir()}, sources, func(string) {})
}

func pinned(version string) *image.Module {
	return &image.Module{Name: "tool", Pins: fstest.MapFS{
		"pins/tool.mod": {Data: []byte("module pin\ngo 1.26\nrequire example.com/tool " + version + "\n")},
		"pins/tool.sum": {},
	}}
}

func writeTree(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func tagOf(t *testing.T, b *Builder, img *image.Image) string {
	t.Helper()
	tag, err := b.Tag(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return tag
}

func TestTagChangesWithEveryInputAndNothingElse(t *testing.T) {
	text := func(content string) image.File {
		return image.File{FS: fstest.MapFS{"f": {Data: []byte(content)}}, From: "f", To: "/f"}
	}
	describe := func() *image.Image {
		return &image.Image{
			Name: "x", From: &image.Image{Name: "debian", Suite: "trixie"}, Packages: []string{"a", "b"},
			Files: []image.File{text("one"), pinned("v1.0.0").Program("cmd/a", "/a")},
			Pods:  []image.Pod{{Ref: "p:1", Root: image.Debian}},
		}
	}
	original := tagOf(t, builder(t, nil), describe())
	if again := tagOf(t, builder(t, nil), describe()); again != original {
		t.Errorf("another machine names it %s, not %s", again, original)
	}
	for name, change := range map[string]func(*image.Image){
		"parent":         func(i *image.Image) { i.From.Suite = "bookworm" },
		"packages":       func(i *image.Image) { i.Packages = []string{"ab"} },
		"script":         func(i *image.Image) { i.Script = "true" },
		"entrypoint":     func(i *image.Image) { i.Entrypoint = []string{"x"} },
		"content":        func(i *image.Image) { i.Files[0] = text("two") },
		"destination":    func(i *image.Image) { i.Files[0].To = "/g" },
		"version":        func(i *image.Image) { i.Files[1].Module = pinned("v1.0.1") },
		"build tags":     func(i *image.Image) { i.Files[1].Module.Tags = []string{"t"} },
		"stamp":          func(i *image.Image) { i.Files[1].Module.Stamp = []string{"a=b"} },
		"program":        func(i *image.Image) { i.Files[1].From = "cmd/b" },
		"own source":     func(i *image.Image) { i.Files[1].Module.Own = text("one").FS },
		"preload":        func(i *image.Image) { i.Preload = "cat" },
		"pod name":       func(i *image.Image) { i.Pods[0].Ref = "p:2" },
		"pod files":      func(i *image.Image) { i.Pods[0].Files = []image.File{text("one")} },
		"pod entrypoint": func(i *image.Image) { i.Pods[0].Entrypoint = []string{"x"} },
	} {
		changed := describe()
		change(changed)
		if tagOf(t, builder(t, nil), changed) == original {
			t.Errorf("the tag ignores the %s", name)
		}
	}
}

func TestATreesEditsCountAndItIsNotWrittenTo(t *testing.T) {
	program := func(says string) string { return fmt.Sprintf("package main\nfunc main() { println(%q) }\n", says) }
	tree := writeTree(t, filepath.Join(t.TempDir(), "my tree"), map[string]string{
		"go.mod": "module example.com/tool\ngo 1.26\n", "main.go": program("one"), "README": "x",
	})
	img := &image.Image{Name: "x", From: image.Debian, Files: []image.File{pinned("v1.0.0").Program(".", "/tool")}}
	run := builder(t, nil).run
	nextRunsTag := func() string {
		return tagOf(t, New(&docker.Engine{Arch: "amd64"}, run, source.Set{"tool": {Dir: tree}}, func(string) {}), img)
	}
	first := nextRunsTag()
	if writeTree(t, tree, map[string]string{"README": "y"}); nextRunsTag() != first {
		t.Error("an edit outside the image changed its tag")
	}
	if writeTree(t, tree, map[string]string{"main.go": program("two")}); nextRunsTag() == first {
		t.Error("an edit to the program did not change the tag")
	}
	if entries, _ := os.ReadDir(tree); len(entries) != 3 {
		t.Errorf("the tree now holds %v", entries)
	}
}

func TestAVendoredTreeIsBuiltFromItsVendorFolder(t *testing.T) {
	tree := writeTree(t, t.TempDir(), map[string]string{
		"go.mod":                        "module example.com/tool\ngo 1.26\nrequire example.com/dep v1.0.0\n",
		"main.go":                       "package main\nimport \"example.com/dep\"\nfunc main() { println(dep.Word) }\n",
		"vendor/modules.txt":            "# example.com/dep v1.0.0\n## explicit\nexample.com/dep\n",
		"vendor/example.com/dep/dep.go": "package dep\nconst Word = \"patched in vendor\"\n",
	})
	t.Setenv("GOPROXY", "off")
	b, files := builder(t, source.Set{"tool": {Dir: tree}}), []image.File{pinned("v1.0.0").Program(".", "/tool")}
	var archive bytes.Buffer
	if err := errors.Join(b.compile(t.Context(), files), b.writeTar(t.Context(), &archive, files)); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(archive.String(), "patched in vendor") {
		t.Error("the program lacks the vendored code")
	}
}

func TestATreeBringsItsOwnReplaceLines(t *testing.T) {
	tree := writeTree(t, t.TempDir(), map[string]string{
		"go.mod": "module example.com/tool\nreplace (\n a.com/fork => b.com/fork v1.2.3\n a.com/ignored => b.com/x v1.0.0\n" +
			" a.com/nested => ./nested\n a.com/absent => ./absent\n)\nexclude a.com/bad v1.0.0\n",
		"nested/go.mod": "module a.com/nested\n",
	})
	p, _ := readPin(pinned("v1.0.0"))
	p, err := p.onTree(tree, []string{"a.com/ignored"})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		`"b.com/fork" v1.2.3`: true, filepath.Join(tree, "nested"): true, "exclude a.com/bad": true, "a.com/ignored": false, "a.com/absent": false,
	} {
		if strings.Contains(string(p.mod), text) != want {
			t.Errorf("has %s: want %v in\n%s", text, want, p.mod)
		}
	}
	if err := CheckTree(pinned("v1.0.0"), filepath.Join(tree, "nested")); err == nil || !strings.Contains(err.Error(), "give a checkout of example.com/tool") {
		t.Errorf("another module's tree gives %v", err)
	}
}

func TestCopyingATree(t *testing.T) {
	tree := writeTree(t, t.TempDir(), map[string]string{
		".ansible-lint": "x", "run": "#!/bin/sh", ".git/HEAD": "x", "venv/pyvenv.cfg": "x", "roles/a b.yml": "x",
	})
	if err := os.Symlink("/etc/passwd", filepath.Join(tree, "link")); err != nil {
		t.Fatal(err)
	}
	b, files := builder(t, source.Set{"c": {Dir: tree}}), []image.File{{Component: "c", From: ".", To: "/work/c"}}
	var archive bytes.Buffer
	if err := b.writeTar(t.Context(), &archive, files); err != nil {
		t.Fatal(err)
	}
	var got []string
	for reader := tar.NewReader(&archive); ; {
		header, err := reader.Next()
		if err != nil {
			break
		}
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %o %s", header.Name, header.Mode, header.Linkname)))
	}
	want := []string{"work/c 755", "work/c/.ansible-lint 644", "work/c/link 777 /etc/passwd", "work/c/roles 755", "work/c/roles/a b.yml 644", "work/c/run 755"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	if err := os.Truncate(filepath.Join(tree, "run"), folderLimit+1); err != nil {
		t.Fatal(err)
	}
	if err := b.writeTar(t.Context(), io.Discard, files); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("a tree past the limit gives %v", err)
	}
}

func TestWhatGitIgnoresIsLeftOutOfATree(t *testing.T) {
	tree := writeTree(t, t.TempDir(), map[string]string{
		".gitignore": "offline\n*.bak\n", "offline/images.tar": "", "roles/tracked.bak": "", "roles/old.bak": "",
		"new/mine.yml": "", "new/mine.bak": "", "unpacked.bak/site.yml": "",
	})
	git := command.Command{Dir: tree, Args: []string{"sh", "-ec", "git init -q; git add --force .gitignore roles/tracked.bak"}, Unset: []string{"GIT_DIR", "GIT_INDEX_FILE"}}
	if _, err := git.Output(t.Context()); errors.Join(err, os.Truncate(filepath.Join(tree, "offline/images.tar"), folderLimit+1)) != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ dir, from, want, told string }{
		{".", ".", ".gitignore new/mine.yml roles/tracked.bak", "new/mine.bak, offline, roles/old.bak, unpacked.bak"},
		{".", "roles", "tracked.bak", "roles/old.bak"},
		{"roles", ".", "tracked.bak", "old.bak"},
		// What is asked for by name is taken.
		{".", "unpacked.bak", "site.yml", ""},
		{"unpacked.bak", ".", "site.yml", ""},
	} {
		b, told := builder(t, source.Set{"c": {Dir: filepath.Join(tree, c.dir)}}), ""
		b.note = func(note string) { _, told, _ = strings.Cut(note, "): ") }
		var archive bytes.Buffer
		if err := b.writeTar(t.Context(), &archive, []image.File{{Component: "c", From: c.from, To: "/"}}); err != nil {
			t.Fatal(err)
		}
		var got []string
		reader := tar.NewReader(&archive)
		for header, err := reader.Next(); err == nil; header, err = reader.Next() {
			if header.Typeflag == tar.TypeReg {
				got = append(got, header.Name)
			}
		}
		if strings.Join(got, " ") != c.want || told != c.told {
			t.Errorf("%+v: copied %q, and told of %q", c, got, told)
		}
	}
}

func TestATreeThatNeedsANewerGoSaysSo(t *testing.T) {
	t.Setenv("GOTOOLCHAIN", "local")
	tree := writeTree(t, t.TempDir(), map[string]string{"go.mod": "module example.com/tool\ngo 1.999.0\n"})
	err := builder(t, source.Set{"tool": {Dir: tree}}).compile(t.Context(), []image.File{pinned("v1.0.0").Program(".", "/tool")})
	if missing, ok := errors.AsType[*prereq.MissingError](err); !ok || !strings.Contains(missing.What, "Go 1.999.0 or later, which tool needs") {
		t.Errorf("got %v", err)
	}
}
