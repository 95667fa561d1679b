package source

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

// Repository is the top folder of a git checkout. Its methods only read it.
type Repository string

// git's hooks export these, and they would outrank the folder that we name.
var gitLocations = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}

// A partial clone would download what it lacks into itself, and a child outside the terminal's process group would
// stop for ever at a question for a password.
var gitSettings = []string{"GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0", "SSH_ASKPASS_REQUIRE=force"}

// Git runs git there, and returns its output without the last line end.
func (r Repository) Git(ctx context.Context, args ...string) (string, error) {
	// Without --no-optional-locks, status would refresh the index, and a user's tree is never written to.
	git := command.Command{Args: slices.Concat([]string{"git", "--no-optional-locks", "-C", string(r)}, args), Unset: gitLocations, Env: gitSettings}
	out, err := git.Output(ctx)
	return strings.TrimSuffix(out, "\n"), err
}

// isTop tells a checkout from a plain folder inside one, for which git would answer too.
func (r Repository) isTop() bool {
	_, err := os.Stat(filepath.Join(string(r), ".git"))
	return err == nil
}

// checkReadable refuses a checkout that git will not read, since it would pass for a folder with no history.
func (r Repository) checkReadable(ctx context.Context) error {
	if !r.isTop() {
		return nil
	}
	if _, err := r.Git(ctx, "rev-parse", "--git-dir"); err != nil {
		// To copy a revision out of it, git wants the second line too.
		const trust = "\n  git config --global --add safe.directory "
		return fmt.Errorf("git cannot read the history of %s, which says what the checkout has mended: %w\n"+
			"If it has another owner and you trust it, run:"+trust+"%s"+trust+"%s",
			r, err, shellescape.Quote(string(r)), shellescape.Quote(filepath.Join(string(r), ".git")))
	}
	return nil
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

// Ignored lists what git ignores in dir, as paths from there. A folder stands for all that is in it. Outside a checkout
// nothing is ignored.
func Ignored(ctx context.Context, dir string) []string {
	listed, _ := Repository(dir).Git(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	var paths []string
	for entry := range strings.SplitSeq(listed, "\x00") {
		// The user named dir itself, so it counts even where a checkout around it ignores it.
		if entry = path.Clean(entry); entry != "." {
			paths = append(paths, entry)
		}
	}
	return paths
}
