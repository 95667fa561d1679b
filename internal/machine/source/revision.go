package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// Repository is the top folder of a git checkout. Its methods only read it.
type Repository string

// git's hooks export these, and they would outrank the folder that we name.
var gitLocations = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}

// Git runs git there, and returns its output without the last line end.
func (r Repository) Git(ctx context.Context, args ...string) (string, error) {
	// Without --no-optional-locks, status would refresh the index, and a user's tree is never written to.
	git := command.Command{Args: slices.Concat([]string{"git", "--no-optional-locks", "-C", string(r)}, args), Unset: gitLocations}
	out, err := git.Output(ctx)
	return strings.TrimSuffix(out, "\n"), err
}

// isTop tells a checkout from a plain folder inside one, for which git would answer too.
func (r Repository) isTop() bool {
	_, err := os.Stat(filepath.Join(string(r), ".git"))
	return err == nil
}

// Resolve returns the commit that a revision names.
func (r Repository) Resolve(ctx context.Context, revision string) (string, error) {
	if !r.isTop() {
		return "", fmt.Errorf("%s is not the top folder of a git checkout, so it has no revision %q", r, revision)
	}
	commit, err := r.Git(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%s has no revision %q; fetch it, or name another: %w", r, revision, err)
	}
	return commit, nil
}

// CopyCommit makes scratch, which must be ours, a checkout of one commit. It may hold an earlier one.
func (r Repository) CopyCommit(ctx context.Context, commit, scratch string) error {
	if err := os.MkdirAll(scratch, 0o755); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", "--quiet", "--template="},
		{"fetch", "--quiet", "--depth=1", "--no-tags", "--no-auto-gc", "--no-recurse-submodules", string(r), commit},
		// The user's settings for all repositories must not run their hooks here, nor change line ends.
		{"-c", "core.hooksPath=/dev/null", "-c", "core.autocrlf=false", "checkout", "--quiet", "--force", "--detach", commit},
	} {
		if _, err := Repository(scratch).Git(ctx, args...); err != nil {
			return fmt.Errorf("copying commit %s out of %s: %w", commit, r, err)
		}
	}
	return nil
}

// TakeRevisions points each source that names a revision at a copy of it in cache.
func (s Set) TakeRevisions(ctx context.Context, cache string) error {
	for component, source := range s {
		if source.Revision == "" {
			continue
		}
		commit, err := source.Origin.Resolve(ctx, source.Revision)
		if err == nil {
			source.Dir = filepath.Join(cache, commit)
			err = source.Origin.cacheCommit(ctx, commit, source.Dir)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", component, err)
		}
		s[component] = source
	}
	return nil
}

// cacheCommit lets dir appear only when it is whole, since other runs share it.
func (r Repository) cacheCommit(ctx context.Context, commit, dir string) (err error) {
	if Repository(dir).isTop() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return fmt.Errorf("creating the cache (set KUBEREPRO_HOME to a writable folder): %w", err)
	}
	unfinished, err := os.MkdirTemp(filepath.Dir(dir), "unfinished-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(unfinished)) }()
	if err := r.CopyCommit(ctx, commit, unfinished); err != nil {
		return err
	}
	if err := os.Rename(unfinished, dir); err != nil && !Repository(dir).isTop() {
		return err
	}
	return nil
}
