package bisect

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/runner"
)

// history is a generated repository. Commit i is tagged ci, and holds its state in the file "state".
type history struct {
	repository source.Repository
	parents    [][]int
	states     []runner.State
	commits    []string
}

func (h history) descends(commit, ancestor int) bool {
	return commit == ancestor || slices.ContainsFunc(h.parents[commit], func(parent int) bool { return parent >= ancestor && h.descends(parent, ancestor) })
}

func (h *history) write(t *testing.T) {
	t.Helper()
	var stream strings.Builder
	for i, parents := range h.parents {
		subject := fmt.Sprint("change ", i)
		fmt.Fprintf(&stream, "commit refs/tags/c%d\nmark :%d\ncommitter test <test@example.com> %d +0000\ndata %d\n%s\n", i, i+1, 1e9+i, len(subject), subject)
		for n, parent := range parents {
			fmt.Fprintf(&stream, "%s :%d\n", []string{"from", "merge"}[n], parent+1)
		}
		fmt.Fprintf(&stream, "M 644 inline state\ndata %d\n%s\n", len(h.states[i]), h.states[i])
	}
	h.repository = source.Repository(t.TempDir())
	if _, err := h.repository.Git(t.Context(), "init", "-q"); err != nil {
		t.Fatal(err)
	}
	git := exec.CommandContext(t.Context(), "git", "-C", string(h.repository), "--git-dir=.git", "fast-import", "--quiet", "--export-marks=.git/marks")
	git.Stdin, git.Stderr = strings.NewReader(stream.String()), os.Stderr
	if err := git.Run(); err != nil {
		t.Fatal(err)
	}
	marks, err := os.ReadFile(string(h.repository) + "/.git/marks")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(marks)) {
		h.commits = append(h.commits, strings.Fields(line)[1])
	}
}

// straight is a history without merges, in which h is healthy, b broken, and - does not build.
func straight(t *testing.T, states string) history {
	var h history
	for i, letter := range states {
		h.parents = append(h.parents, []int{i - 1}[:min(i, 1)])
		h.states = append(h.states, map[rune]runner.State{'h': runner.Healthy, 'b': runner.Broken, '-': runner.Neither}[letter])
	}
	h.write(t)
	return h
}

// tangled has random branches and merges, all of which its last commit contains.
func tangled(random *rand.Rand, size int) history {
	h, tips := history{parents: [][]int{nil}}, map[int]bool{0: true}
	for i := 1; i < size || len(tips) > 1; i++ {
		open := slices.Sorted(maps.Keys(tips))
		parents := []int{open[random.IntN(len(open))]}
		switch choice := random.IntN(5); {
		case len(open) > 1 && (choice == 0 || i >= size):
			parents = open[:2]
		case choice == 1 && i < size:
			parents[0] = random.IntN(i)
		}
		for _, parent := range parents {
			delete(tips, parent)
		}
		h.parents, tips[i] = append(h.parents, parents), true
	}
	return h
}

func (h history) search(t *testing.T, from, to int) (suspects []int, became runner.State, asked int, err error) {
	s := search{repository: h.repository, classify: func(_ context.Context, commit string, _ int) (runner.State, error) {
		asked++
		return h.states[slices.Index(h.commits, commit)], nil
	}}
	found, err := s.between(t.Context(), h.commits[from], h.commits[to])
	for _, commit := range found.suspects {
		suspects = append(suspects, slices.Index(h.commits, commit))
	}
	return suspects, found.became, asked, err
}

func TestTheSearchFindsTheChangeAmongMergesAndUnbuildableCommits(t *testing.T) {
	exact, ranges := 0, 0
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		h := tangled(random, 30)
		last := len(h.parents) - 1
		culprit, states := 1+random.IntN(last), []runner.State{runner.Healthy, runner.Broken}
		random.Shuffle(2, func(i, j int) { states[i], states[j] = states[j], states[i] })
		for i := range h.parents {
			state := states[0]
			if i != 0 && i != last && random.IntN(4) == 0 {
				state = runner.Neither
			} else if h.descends(i, culprit) {
				state = states[1]
			}
			h.states = append(h.states, state)
		}
		h.write(t)
		ends := [][2]int{{0, last}, {last, 0}}[seed%2]
		suspects, became, _, err := h.search(t, ends[0], ends[1])
		if err != nil || !slices.Contains(suspects, culprit) || became != states[1] {
			t.Errorf("seed %d: the suspects are %v, which became %s (%v); want %d, which became %s", seed, suspects, became, err, culprit, states[1])
		}
		hidden := slices.ContainsFunc(append([]int{culprit}, h.parents[culprit]...), func(i int) bool { return h.states[i] == runner.Neither })
		if len(suspects) == 1 {
			exact++
		} else if ranges++; !hidden {
			t.Errorf("seed %d: a range of %v, although %d and its parents build", seed, suspects, culprit)
		}
	}
	if exact == 0 || ranges == 0 {
		t.Errorf("the seeds gave %d exact answers and %d ranges; want some of each", exact, ranges)
	}
}

func TestTheSearchHalvesTheHistoryAndLeavesUnbuildableStretches(t *testing.T) {
	for states, most := range map[string]int{
		strings.Repeat("h", 40) + strings.Repeat("b", 89):                                                     2 + 7,
		strings.Repeat("h", 20) + strings.Repeat("b", 24) + strings.Repeat("-", 40) + strings.Repeat("b", 45): 2 + 7 + 7,
	} {
		suspects, _, asked, err := straight(t, states).search(t, 0, len(states)-1)
		if want := []int{strings.Index(states, "b")}; err != nil || !slices.Equal(suspects, want) || asked > most {
			t.Errorf("got %v (%v) in %d steps, want %v in at most %d", suspects, err, asked, want, most)
		}
	}
}

func TestOfTwoBranchesTheSearchFollowsTheOneThatChanged(t *testing.T) {
	h := history{
		parents: [][]int{nil, {0}, {1}, {0}, {3}, {4}},
		states:  []runner.State{runner.Broken, runner.Broken, runner.Broken, runner.Broken, runner.Healthy, runner.Healthy},
	}
	h.write(t)
	for _, ends := range [][2]int{{2, 5}, {5, 2}} {
		if suspects, became, _, err := h.search(t, ends[0], ends[1]); err != nil || !slices.Equal(suspects, []int{4}) || became != runner.Healthy {
			t.Errorf("from %d to %d: got %v, which became %s (%v)", ends[0], ends[1], suspects, became, err)
		}
	}
}

func TestEndsThatGiveNothingToSearchForAreRefused(t *testing.T) {
	for _, states := range []string{"hbh", "bhb", "h"} {
		if _, _, _, err := straight(t, states).search(t, 0, len(states)-1); !errors.Is(err, ErrSameEnds) {
			t.Errorf("%s: got %v", states, err)
		}
	}
	if _, _, _, err := straight(t, "hb-").search(t, 0, 2); err == nil || !strings.Contains(err.Error(), "--to is neither") {
		t.Errorf("an end that does not build: got %v", err)
	}
}
