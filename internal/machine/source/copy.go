package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// unfinishedPrefix starts the name of a copy in the cache until it is whole.
const unfinishedPrefix = "unfinished-"

// TakeRevisions points each source that names a revision at a copy of it in cache. It refuses any checkout whose
// history cannot be read.
func (s Set) TakeRevisions(ctx context.Context, cache string) error {
	for component, source := range s {
		if source.Image != "" {
			continue
		}
		err := Repository(source.UsersDir()).checkReadable(ctx)
		if err == nil && source.Revision != "" {
			source.Dir, err = source.Origin.cachedCopy(ctx, source.Revision, cache)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", component, err)
		}
		s[component] = source
	}
	return nil
}

// cachedCopy lets a copy appear only when it is whole, since other runs share it.
func (r Repository) cachedCopy(ctx context.Context, revision, cache string) (dir string, err error) {
	commit, err := r.Resolve(ctx, revision)
	if dir = filepath.Join(cache, commit); err != nil || Repository(dir).isTop() {
		return dir, err
	}
	copying := copyingLock(cache)
	if err = os.MkdirAll(cache, 0o755); err == nil {
		_, err = copying.TryRLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return "", fmt.Errorf("writing to the cache (set KUBEREPRO_HOME to a writable folder): %w", err)
	}
	defer func() { _ = copying.Unlock() }()
	unfinished, err := os.MkdirTemp(cache, unfinishedPrefix)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(unfinished)) }()
	if err := r.CopyCommit(ctx, commit, unfinished); err != nil {
		return "", err
	}
	if err := os.Rename(unfinished, dir); err != nil && !Repository(dir).isTop() {
		return "", err
	}
	return dir, nil
}

// copyingLock is shared by all who are making a copy. It lies beside the cache, which holds only copies.
func copyingLock(cache string) *flock.Flock { return flock.New(cache + ".lock") }

// RemoveUnfinished removes the copies that killed runs left in cache, and returns their folders. While a live run
// is making one, it removes none.
func RemoveUnfinished(cache string) (removed []string, err error) {
	names, _ := fs.Glob(os.DirFS(cache), unfinishedPrefix+"*") // the pattern is sound
	if len(names) == 0 {
		return nil, nil
	}
	copying := copyingLock(cache)
	if alone, err := copying.TryLock(); !alone {
		return nil, err
	}
	for _, name := range names {
		dir := filepath.Join(cache, name)
		removed, err = append(removed, dir), errors.Join(err, os.RemoveAll(dir))
	}
	return removed, errors.Join(err, copying.Unlock())
}

// CopyCommit makes scratch, which must be ours, a checkout of one commit. It may hold an earlier one.
func (r Repository) CopyCommit(ctx context.Context, commit, scratch string) error {
	if err := os.MkdirAll(scratch, 0o755); err != nil {
		return err
	}
	from, doing := string(r), fmt.Sprintf("copying commit %s out of %s", commit, r)
	if remote := r.remoteWithFilesOf(ctx, commit); remote != "" {
		from, doing = remote, fmt.Sprintf("%s is a partial clone without the files of commit %s, and its remote did not give them; "+
			"check that commit out there once, so that git downloads them", r, commit)
	}
	for _, args := range [][]string{
		{"init", "--quiet", "--template="},
		{"fetch", "--quiet", "--depth=1", "--no-tags", "--no-auto-gc", "--no-recurse-submodules", "--end-of-options", from, commit},
		// The user's settings for all repositories must not run their hooks here, nor change line ends.
		{"-c", "core.hooksPath=/dev/null", "-c", "core.autocrlf=false", "checkout", "--quiet", "--force", "--detach", commit},
	} {
		if _, err := Repository(scratch).Git(ctx, args...); err != nil {
			return fmt.Errorf("%s: %w", doing, err)
		}
	}
	return nil
}

var promisorSetting = regexp.MustCompile(`(?m)^remote\.(.+)\.promisor true$`)

// remoteWithFilesOf returns the address from which a partial clone would download the files of a commit, if it lacks any.
func (r Repository) remoteWithFilesOf(ctx context.Context, commit string) string {
	settings, _ := r.Git(ctx, "config", "--type=bool", "--get-regexp", `^remote\..*\.promisor$`) // a full clone has none
	promisor := promisorSetting.FindStringSubmatch(settings)
	if promisor == nil {
		return ""
	}
	if objects, err := r.Git(ctx, "rev-list", "--objects", "--no-walk", "--missing=print", commit); err == nil && !strings.Contains(objects, "\n?") {
		return ""
	}
	address, _ := r.Git(ctx, "remote", "get-url", promisor[1]) // without one, the clone itself is asked
	return address
}
