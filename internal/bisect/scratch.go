package bisect

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// scratch is a bisection's folder in our cache: a clone to check commits out in, and the answers so far.
type scratch struct {
	dir     string
	unlock  func()
	answers map[string]runner.State
}

// openScratch finds the folder of an earlier bisection of the same question, if that did not end.
func openScratch(ctx context.Context, home workspace.Home, question string, waiting func()) (*scratch, error) {
	name := fmt.Sprintf("bisect-%.8x", sha256.Sum256([]byte(question)))
	unlock, err := home.Lock(ctx, name, waiting)
	if err != nil {
		return nil, err
	}
	s := &scratch{dir: home.Path("bisections", name), unlock: unlock, answers: map[string]runner.State{}}
	saved, err := os.ReadFile(s.answersFile())
	if errors.Is(err, fs.ErrNotExist) {
		saved, err = []byte("{}"), nil
	}
	if err == nil {
		// A git that was killed leaves its locks in the clone.
		err = errors.Join(json.Unmarshal(saved, &s.answers), os.RemoveAll(s.clone()), os.MkdirAll(s.dir, 0o755))
	}
	if err != nil {
		unlock()
		return nil, fmt.Errorf("resuming from %s (remove that folder to start again): %w", s.dir, err)
	}
	return s, nil
}

func (s *scratch) answersFile() string { return filepath.Join(s.dir, "answers.json") }

func (s *scratch) clone() string { return filepath.Join(s.dir, "clone") }

func (s *scratch) checkOut(ctx context.Context, origin source.Repository, commit string) (source.Source, error) {
	return source.Source{Dir: s.clone(), Origin: origin, Revision: short(commit)}, origin.CopyCommit(ctx, commit, s.clone())
}

func (s *scratch) note(commit string, state runner.State) error {
	s.answers[commit] = state
	saved, err := json.Marshal(s.answers)
	if err != nil {
		return err
	}
	return workspace.WriteFile(s.answersFile(), saved)
}

// close keeps the answers of a bisection that can be resumed, and nothing of any other.
func (s *scratch) close(resumable bool) error {
	defer s.unlock()
	if resumable && len(s.answers) > 0 {
		return os.RemoveAll(s.clone())
	}
	return os.RemoveAll(s.dir)
}

func short(commit string) string { return commit[:9] }
