// Package source describes the trees and images that users give in place of a pinned component.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"

	"github.com/kuberepro/kuberepro/internal/store/output"
)

// Source is a folder or an image, never both.
type Source struct {
	Dir   string `json:"dir,omitempty"`
	Image string `json:"image,omitempty"`
	// Origin is set if Dir is our copy of a commit of the user's checkout, and Revision is their name for that commit.
	Origin   Repository `json:"origin,omitempty"`
	Revision string     `json:"revision,omitempty"`
}

// UsersDir is the folder that the user named.
func (s Source) UsersDir() string { return cmp.Or(string(s.Origin), s.Dir) }

// Set holds sources by component.
type Set map[string]Source

// With returns s with the components of over replaced.
func (s Set) With(over Set) Set {
	merged := Set{}
	maps.Copy(merged, s)
	maps.Copy(merged, over)
	return merged
}

// Parse reads COMPONENT=DIR, COMPONENT=DIR@REV and COMPONENT=IMAGE arguments. A revision has no Dir until TakeRevisions.
func Parse(args []string) (Set, error) {
	set := Set{}
	for _, arg := range args {
		component, value, _ := strings.Cut(arg, "=")
		if component == "" || value == "" {
			return nil, fmt.Errorf("%q is not COMPONENT=DIR, COMPONENT=DIR@REV or COMPONENT=IMAGE:TAG", arg)
		}
		if _, twice := set[component]; twice {
			return nil, fmt.Errorf("%s is given twice", component)
		}
		source, err := parseValue(value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
		set[component] = source
	}
	return set, nil
}

func parseValue(value string) (Source, error) {
	// Shells leave the tilde in NAME=~/dir alone.
	if rest, ok := strings.CutPrefix(value, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return Source{}, err
		}
		value = filepath.Join(home, rest)
	}
	info, err := os.Stat(value)
	if err == nil && info.IsDir() {
		dir, err := realPath(value)
		return Source{Dir: dir}, err
	}
	if err == nil {
		return Source{}, errors.New("that is a file; give the top folder of the checkout")
	}
	if _, err := name.NewDigest(value); err == nil {
		return Source{Image: value}, nil
	}
	// Both a folder's name and a revision may hold an @.
	for at := len(value) - 2; at > 0; at-- {
		if info, err := os.Stat(value[:at]); value[at] == '@' && err == nil && info.IsDir() {
			dir, err := realPath(value[:at])
			return Source{Origin: Repository(dir), Revision: value[at+1:]}, err
		}
	}
	// Only a tag tells an image from a mistyped folder.
	if _, err := name.NewTag(value); err == nil && strings.Contains(filepath.Base(value), ":") {
		return Source{Image: value}, nil
	}
	return Source{}, errors.New("no such folder; to give an image instead, name it with its tag")
}

func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Commit returns the commit that a tree is on and whether it has other changes, of which kuberepro's own
// results are none. The commit is empty for a folder that is not the top of a git checkout.
func Commit(ctx context.Context, dir string) (commit string, modified bool) {
	commit, err := Repository(dir).Resolve(ctx, "HEAD")
	if err != nil {
		return "", false
	}
	status, err := Repository(dir).Git(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	return commit, err != nil || changedByUser(os.DirFS(dir), status)
}

// Has reports whether a commit is in the tree's history. A plain folder has none, and a shallow clone few.
func (s Source) Has(ctx context.Context, commit string) bool {
	checkout := Repository(s.UsersDir())
	if commit == "" || checkout == "" {
		return false
	}
	tip, err := checkout.Resolve(ctx, cmp.Or(s.Revision, "HEAD"))
	if err == nil {
		_, err = checkout.Git(ctx, "merge-base", "--is-ancestor", "--end-of-options", commit, tip)
	}
	return err == nil
}

// HasWholeHistory is false for a plain folder and for a shallow clone.
func (s Source) HasWholeHistory(ctx context.Context) bool {
	checkout := Repository(s.UsersDir())
	if checkout == "" || !checkout.isTop() {
		return false
	}
	shallow, err := checkout.Git(ctx, "rev-parse", "--is-shallow-repository")
	return err == nil && shallow == "false"
}

// Ref returns the branch that a checkout is on, or else its tag, or nothing.
func Ref(ctx context.Context, dir string) string {
	ref, err := Repository(dir).Git(ctx, "symbolic-ref", "--short", "HEAD")
	if err != nil {
		ref, _ = Repository(dir).Git(ctx, "describe", "--tags", "--exact-match") // most commits have none
	}
	return ref
}

func changedByUser(tree fs.FS, status string) bool {
	for entry := range strings.SplitSeq(status, "\x00") {
		if entry == "" {
			continue
		}
		state, file := entry[:2], strings.TrimSuffix(entry[3:], "/")
		if output.Wrote(tree, file) {
			continue
		}
		// Another job of this run may just have deleted its earlier evidence.
		if _, err := fs.Lstat(tree, file); state != "??" || !errors.Is(err, fs.ErrNotExist) {
			return true
		}
	}
	return false
}

// Holds reports whether path, which need not exist yet, is in one of the set's trees.
func (s Set) Holds(path string) bool {
	path, err := filepath.Abs(path)
	if err != nil {
		return false
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path != filepath.Dir(path) && s.Holds(filepath.Dir(path))
	}
	for _, source := range s {
		if inside, err := filepath.Rel(source.UsersDir(), resolved); source.Image == "" && err == nil && filepath.IsLocal(inside) {
			return true
		}
	}
	return false
}
