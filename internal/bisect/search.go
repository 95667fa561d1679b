// Package bisect finds the commit at which a scenario's failure came or went.
package bisect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// search narrows a history down. It is the same for the same answers, so a second one repeats the first's questions.
type search struct {
	repository source.Repository
	// classify is asked once for each commit. left is how many may still be the answer, or 0 for an end.
	classify func(ctx context.Context, commit string, left int) (runner.State, error)

	states map[string]runner.State
}

// change is where a search ends: the first commit that is in another state than its parents.
type change struct {
	// suspects has that one commit, or else all that skipped ones leave in doubt, the newest first.
	suspects []string
	// became is the state from there on.
	became runner.State
}

func (s *search) state(ctx context.Context, commit string, left int) (runner.State, error) {
	if state, known := s.states[commit]; known {
		return state, nil
	}
	state, err := s.classify(ctx, commit, left)
	if err == nil {
		s.states[commit] = state
	}
	return state, err
}

func (s *search) between(ctx context.Context, from, to string) (change, error) {
	s.states = map[string]runner.State{}
	older, newer, err := s.ends(ctx, from, to)
	if err != nil {
		return change{}, err
	}
	before, skips := []string{older}, 0
	for {
		// The list starts with the commit that halves the rest best.
		listed, err := s.repository.Git(ctx, slices.Concat([]string{"rev-list", "--bisect-all", newer, "--not"}, before)...)
		if err != nil {
			return change{}, err
		}
		var untried []string
		left := 0
		for line := range strings.Lines(listed) {
			left++
			if commit := strings.Fields(line)[0]; s.states[commit] == "" {
				untried = append(untried, commit)
			}
		}
		if len(untried) == 0 {
			listed, err = s.repository.Git(ctx, slices.Concat([]string{"rev-list", "--topo-order", newer, "--not"}, before)...)
			return change{suspects: strings.Fields(listed), became: s.states[newer]}, err
		}
		// Commits that do not build come in stretches, so each skip moves twice as far from the middle.
		commit := untried[min(1<<min(skips, 30)-1, len(untried)-1)]
		switch state, err := s.state(ctx, commit, left); {
		case err != nil:
			return change{}, err
		case !state.Decides():
			skips++
		case state == s.states[newer]:
			newer, skips = commit, 0
		default:
			before, skips = append(before, commit), 0
		}
	}
}

// ErrSameEnds means that there is nothing to search for.
var ErrSameEnds = errors.New("the ends do not differ")

// ends puts the ends in order. Of two branches, the search follows the one that differs from where they parted.
func (s *search) ends(ctx context.Context, from, to string) (older, newer string, err error) {
	if from == to {
		return "", "", fmt.Errorf("%w: --from and --to are the same commit", ErrSameEnds)
	}
	parted, err := s.repository.Git(ctx, "merge-base", from, to)
	if err != nil {
		return "", "", usage.Mistake(fmt.Errorf("--from and --to share no history; in a shallow clone, run git fetch --unshallow: %w", err))
	}
	for _, end := range [][2]string{{"--from", from}, {"--to", to}} {
		if state, err := s.state(ctx, end[1], 0); err != nil {
			return "", "", err
		} else if !state.Decides() {
			return "", "", fmt.Errorf("%s is neither healthy nor broken with this scenario's symptom; try again if it ended in error, or choose another revision", end[0])
		}
	}
	if s.states[from] == s.states[to] {
		return "", "", fmt.Errorf("%w: both are %s; choose ends of which one is healthy and the other broken", ErrSameEnds, s.states[from])
	}
	switch state, err := s.state(ctx, parted, 0); {
	case err != nil:
		return "", "", err
	case !state.Decides():
		return "", "", fmt.Errorf("the ends are on two branches, and %s, where they part, is neither healthy nor broken; choose ends on one branch", parted)
	case state == s.states[to]:
		return to, from, nil
	}
	return from, to, nil
}
