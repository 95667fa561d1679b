package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/proof"
)

func TestACheckoutsCommitsSayWhatToExpect(t *testing.T) {
	checkout := source.Repository(t.TempDir())
	git := func(args ...string) string {
		out, err := checkout.Git(t.Context(), append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"}, args...)...)
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	git("init", "--quiet")
	commits := map[string]string{}
	for _, name := range []string{"fault", "fix", "check"} {
		git("commit", "--allow-empty", "--message", name)
		commits[name] = git("rev-parse", "--short=9", "HEAD")
	}
	inside := filepath.Join(string(checkout), "copy")
	if err := os.Mkdir(inside, 0o755); err != nil {
		t.Fatal(err)
	}
	shallow := t.TempDir()
	git("clone", "--quiet", "--depth=1", "file://"+string(checkout), shallow)
	at := func(name string) source.Source { return source.Source{Origin: checkout, Revision: commits[name]} }
	bounds := scenario.Commits{Mended: commits["fix"], Until: commits["check"]}
	for name, c := range map[string]struct {
		tree                     source.Source
		bounds                   scenario.Commits
		flags                    Flags
		own                      proof.OwnFix
		mended, leftOut, inDoubt bool
	}{
		"before the fix":            {tree: at("fault"), bounds: bounds},
		"at the fix":                {tree: at("fix"), bounds: bounds, mended: true},
		"the working tree":          {tree: source.Source{Dir: string(checkout)}, bounds: bounds, mended: true, leftOut: true},
		"with the user's own fix":   {tree: at("fix"), bounds: bounds, own: proof.OwnFix{Settings: []proof.Setting{{Name: "a"}}}},
		"for a broken bed":          {tree: at("fix"), bounds: bounds, flags: Flags{JudgesNoFix: true}},
		"a broken bed too late":     {tree: at("check"), bounds: bounds, flags: Flags{JudgesNoFix: true}, leftOut: true},
		"in a bisection":            {tree: at("check"), bounds: bounds, flags: Flags{AnyRevision: true}},
		"a commit that is not here": {tree: at("check"), bounds: scenario.Commits{Mended: "0123456789"}},
		"no commit named":           {tree: at("check")},
		"a copy inside a checkout":  {tree: source.Source{Dir: inside}, bounds: bounds, inDoubt: true},
		"a shallow clone":           {tree: source.Source{Dir: shallow}, bounds: scenario.Commits{Mended: commits["fix"]}, inDoubt: true},
	} {
		s := scenario.Scenario{Name: "s", Checkout: c.bounds, Components: []scenario.Component{{Name: "tree", Required: true}}}
		plan := Plan{Options: proof.Options{Base: source.Set{"tree": c.tree}, Own: c.own}}
		selected := []scenario.Scenario{s}
		if plan.histories = c.flags.histories(t.Context(), selected, plan.Options); (len(selected[0].Caveats) > 0) != c.inDoubt {
			t.Errorf("%s: the caveats are %q", name, selected[0].Caveats)
		}
		if options, whyNot := plan.fit(s); options.ExpectMended != c.mended || strings.Contains(whyNot, commits["check"]) != c.leftOut {
			t.Errorf("%s: mended is %t, and it is left out since %q", name, options.ExpectMended, whyNot)
		}
	}
}
