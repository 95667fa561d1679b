package images

import (
	"archive/tar"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

const programsFolder = "programs"

// compileFlags leave out what only a debugger needs, and let trees share the build cache. Only the standard library
// is inlined: most of the other code is never run, and inlining takes a sixth of the time to compile it.
var compileFlags = []string{"-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false -l", "-gcflags=std=-dwarf=false"}

// programsDir is where a module's programs are cached. It changes with all that goes into a pinned program.
func (b *Builder) programsDir(m *image.Module) (string, error) {
	p, err := readPin(m)
	if err != nil {
		return "", err
	}
	key := digest(string(p.mod), string(p.sum), b.engine.Arch, b.sources[m.Name].Dir,
		digest(m.Tags...), digest(m.Stamp...), digest(compileFlags...))
	if m.Own != nil {
		var own strings.Builder
		err = addTree(tar.NewWriter(&own), m.Own, ".", ".", nil)
		key = digest(key, own.String())
	}
	return b.run.Home.Path(programsFolder, m.Name+"-"+key), err
}

// programName is the file name that go build gives the main package in a module's folder.
func programName(modulePath, pkg string) string {
	withoutMajorVersion, _, _ := module.SplitPathVersion(path.Join(modulePath, pkg))
	return path.Base(withoutMajorVersion)
}

// compile builds the programs among files, a module at a time.
func (b *Builder) compile(ctx context.Context, files []image.File) error {
	var modules []*image.Module
	packages := map[*image.Module][]string{}
	for _, file := range files {
		if !file.Compile || slices.Contains(packages[file.Module], file.From) {
			continue
		}
		if packages[file.Module] == nil {
			modules = append(modules, file.Module)
		}
		packages[file.Module] = append(packages[file.Module], file.From)
	}
	for _, m := range modules {
		if err := b.compileModule(ctx, m, packages[m]); err != nil {
			return fmt.Errorf("compiling %s: %w", m.Name, err)
		}
	}
	return nil
}

func (b *Builder) compileModule(ctx context.Context, m *image.Module, packages []string) error {
	p, err := readPin(m)
	if err != nil {
		return err
	}
	cache, err := b.programsDir(m)
	if err != nil {
		return err
	}
	unlock, err := b.run.Home.Lock(ctx, filepath.Base(cache), func() {})
	if err != nil {
		return err
	}
	defer unlock()

	tree, importRoot := b.sources[m.Name].Dir, p.Path
	if m.Own != nil {
		importRoot = "pin"
	}
	var wanted []string
	for _, pkg := range packages {
		program := filepath.Join(cache, programName(p.Path, pkg))
		// A tree may have been edited, so Go decides, once a run, what is out of date.
		if _, checked := b.checkedPrograms.Load(program); !exists(program) || tree != "" && !checked {
			wanted = append(wanted, path.Join(importRoot, pkg))
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	// Go's cache shares only finished work, so modules with the same library take turns.
	if p.library != "" {
		endTurn, err := b.run.Home.Lock(ctx, "library-"+digest(p.library), func() {})
		if err != nil {
			return err
		}
		defer endTurn()
	}
	what := p.Version.Version
	if tree != "" {
		what = "from " + tree
	}
	defer b.track(fmt.Sprintf("compiling %s %s", m.Name, what))()
	return b.goBuild(ctx, m, wanted, cache)
}

// goBuild builds into a scratch folder and then moves the programs, so the cache never holds half of one.
func (b *Builder) goBuild(ctx context.Context, m *image.Module, packages []string, cache string) error {
	out, err := os.MkdirTemp(b.run.Dir, "programs")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(out) }()
	for _, pkg := range packages {
		// Go skips the link where it finds an up-to-date program, and unlinks any other before writing.
		_ = os.Link(filepath.Join(cache, programName(pkg, "")), filepath.Join(out, programName(pkg, "")))
	}
	linkFlags := "-s -w"
	for _, stamp := range m.Stamp {
		linkFlags += " -X " + stamp
	}
	args := slices.Concat([]string{"build"}, compileFlags,
		[]string{"-tags", strings.Join(m.Tags, ","), "-ldflags", linkFlags, "-o", out + "/"}, packages)
	if _, err := b.goCommand(ctx, m, args...); err != nil {
		return err
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return err
	}
	for _, pkg := range packages {
		program := filepath.Join(cache, programName(pkg, ""))
		if err := os.Rename(filepath.Join(out, programName(pkg, "")), program); err != nil {
			return err
		}
		b.checkedPrograms.Store(program, true)
	}
	return nil
}

// Tree is the user's folder for a component, or nothing.
func (b *Builder) Tree(component string) string { return b.sources[component].Dir }

// ModuleDir returns the folder with a module's source.
func (b *Builder) ModuleDir(ctx context.Context, m *image.Module) (string, error) {
	p, err := readPin(m)
	if err != nil {
		return "", err
	}
	if tree := b.Tree(m.Name); tree != "" {
		return moduleIn(tree, p.Path), nil
	}
	out, err := b.goCommand(ctx, m, "mod", "download", "-json", p.String())
	if err != nil {
		return "", err
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal([]byte(out), &downloaded)
	return downloaded.Dir, err
}

// goCommand runs go under a scratch copy of the module's pin, or in a tree that vendors its dependencies.
func (b *Builder) goCommand(ctx context.Context, m *image.Module, args ...string) (_ string, err error) {
	toolchain, err := prereq.Go(ctx)
	if err != nil {
		return "", err
	}
	defer func() { err = toolchain.Explain(err) }()
	scratch, err := os.MkdirTemp(b.run.Dir, "go")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	cmd := command.Command{
		Args: append([]string{"go"}, args...),
		Env:  []string{"CGO_ENABLED=0", "GOOS=linux", "GOARCH=" + b.engine.Arch, "GOWORK=off", "GOTMPDIR=" + scratch},
	}
	tree := b.sources[m.Name].Dir
	if tree != "" && vendored(tree) {
		cmd.Dir, cmd.Env = tree, append(cmd.Env, "GOFLAGS=-mod=vendor")
		return cmd.Output(ctx)
	}
	p, err := readPin(m)
	if err == nil && tree != "" {
		p, err = p.onTree(tree, m.IgnoreReplace)
	}
	if err == nil {
		err = toolchain.Builds(m.Name, p.goLine)
	}
	if err != nil {
		return "", err
	}
	cmd.Dir, cmd.Env = filepath.Join(scratch, "pin"), append(cmd.Env, "GOFLAGS=-mod=mod")
	if err := errors.Join(
		os.Mkdir(cmd.Dir, 0o755),
		os.WriteFile(filepath.Join(cmd.Dir, "go.mod"), p.mod, 0o644),
		os.WriteFile(filepath.Join(cmd.Dir, "go.sum"), p.sum, 0o644),
	); err != nil {
		return "", err
	}
	if m.Own != nil {
		if err := os.CopyFS(cmd.Dir, m.Own); err != nil {
			return "", err
		}
	}
	return cmd.Output(ctx)
}
