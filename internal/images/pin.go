package images

import (
	"cmp"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

// pin is the go.mod and go.sum under which a module is built.
type pin struct {
	module.Version
	mod, sum []byte
	goLine   string // the oldest Go that builds it
	library  string // what it puts in place of largestLibrary, if anything
}

// largestLibrary is, with its API types, most of the code in a program that talks to Kubernetes.
const largestLibrary = "k8s.io/client-go"

func readPin(m *image.Module) (pin, error) {
	name := "pins/" + cmp.Or(m.Pin, m.Name)
	mod, err := fs.ReadFile(m.Pins, name+".mod")
	if err != nil {
		return pin{}, err
	}
	sum, err := fs.ReadFile(m.Pins, name+".sum")
	if err != nil {
		return pin{}, err
	}
	parsed, err := modfile.Parse(name+".mod", mod, nil)
	if err != nil {
		return pin{}, err
	}
	direct := slices.DeleteFunc(parsed.Require, func(r *modfile.Require) bool { return r.Indirect })
	if len(direct) != 1 {
		return pin{}, fmt.Errorf("%s.mod has %d direct requirements; keep only that of the pinned module", name, len(direct))
	}
	p := pin{Version: direct[0].Mod, mod: mod, sum: sum, goLine: goLine(parsed)}
	if i := slices.IndexFunc(parsed.Replace, func(r *modfile.Replace) bool { return r.Old.Path == largestLibrary }); i >= 0 {
		p.library = parsed.Replace[i].New.String()
	}
	return p, nil
}

func goLine(file *modfile.File) string {
	if file.Go == nil {
		return "1.16" // as Go assumes
	}
	return file.Go.Version
}

// onTree returns a pin that builds a user's tree, under that tree's own replace and exclude lines. The tree
// takes the pinned version's name, so that Go reuses what it compiled for every unchanged package.
func (p pin) onTree(dir string, ignoreReplace []string) (pin, error) {
	dir = moduleIn(dir, p.Path)
	upstream, err := treeModule(dir, p.Path)
	if err != nil {
		return pin{}, err
	}
	ours, err := modfile.Parse("pin.mod", p.mod, nil)
	if err != nil {
		return pin{}, err
	}
	if version.Compare("go"+goLine(upstream), "go"+p.goLine) > 0 {
		p.goLine = goLine(upstream)
	}
	var mod strings.Builder
	fmt.Fprintf(&mod, "module pin\ngo %s\nrequire %s %s\n", p.goLine, p.Path, p.Version.Version)
	for _, setting := range ours.Godebug {
		fmt.Fprintf(&mod, "godebug %s=%s\n", setting.Key, setting.Value)
	}
	fmt.Fprintf(&mod, "replace %s => %q\n", p.Path, dir)
	for _, rule := range upstream.Replace {
		target := rule.New
		if target.Version == "" && !filepath.IsAbs(target.Path) {
			target.Path = filepath.Join(dir, target.Path)
		}
		if slices.Contains(ignoreReplace, rule.Old.Path) || target.Version == "" && !exists(target.Path, "go.mod") {
			continue // a nested module is not in its parent's archive, but is published by itself
		}
		fmt.Fprintf(&mod, "replace %s %s => %q %s\n", rule.Old.Path, rule.Old.Version, target.Path, target.Version)
	}
	for _, rule := range upstream.Exclude {
		fmt.Fprintf(&mod, "exclude %s %s\n", rule.Mod.Path, rule.Mod.Version)
	}
	theirSums, _ := os.ReadFile(filepath.Join(dir, "go.sum")) // without them, Go looks the sums up
	p.mod, p.sum = []byte(mod.String()), slices.Concat(p.sum, theirSums)
	return p, nil
}

// moduleIn returns the folder of a checkout that has the module: its top, or one below in a repository of several.
func moduleIn(dir, want string) string {
	below, _ := fs.Glob(os.DirFS(dir), "*/go.mod") // the pattern is sound
	for _, name := range below {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil && modfile.ModulePath(data) == want {
			return filepath.Join(dir, filepath.Dir(name))
		}
	}
	return dir
}

// treeModule reads a tree's go.mod, and refuses a tree of another module.
func treeModule(dir, want string) (*modfile.File, error) {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not the top of a checkout of %s: %w", dir, want, err)
	}
	parsed, err := modfile.Parse(path, data, nil)
	if err != nil {
		return nil, err
	}
	if found := modfile.ModulePath(data); found != want {
		return nil, fmt.Errorf("%s holds the module %q; give a checkout of %s", dir, found, want)
	}
	return parsed, nil
}

// CheckTree says why dir cannot stand in for the module, if it cannot.
func CheckTree(m *image.Module, dir string) error {
	p, err := readPin(m)
	if err == nil {
		_, err = treeModule(moduleIn(dir, p.Path), p.Path)
	}
	return err
}

// CheckToolchain says why a toolchain cannot build the module's pin, if it cannot.
func CheckToolchain(m *image.Module, toolchain prereq.Toolchain) error {
	p, err := readPin(m)
	if err != nil {
		return err
	}
	return toolchain.Builds(m.Name, p.goLine)
}

// vendored reports whether a tree brings its dependencies. A module archive keeps only vendor/modules.txt.
// A workspace's vendor folder serves only with its go.work, so such a tree is built as any other.
func vendored(dir string) bool {
	entries, _ := os.ReadDir(filepath.Join(dir, "vendor"))
	return len(entries) > 1 && exists(dir, "vendor", "modules.txt") && !exists(dir, "go.work")
}

func exists(parts ...string) bool {
	_, err := os.Stat(filepath.Join(parts...))
	return err == nil
}
