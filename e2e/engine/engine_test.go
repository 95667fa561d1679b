//go:build docker

// Package engine tests on real hosts the verdicts that depend on time and on systemd.
package engine

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/catalog"
)

func TestVerdictsOnRealHosts(t *testing.T) {
	for name, c := range map[string]struct {
		scenario string
		options  harness.Options
		want     result.Verdict
		says     string
	}{
		"a relapse":                    {"worker", harness.Options{Fix: "testdata/relapse.sh"}, result.FixFailed, "health does not last"},
		"a crash loop":                 {"worker", harness.Options{Fix: "testdata/crash-loop.sh"}, result.FixFailed, "health does not last"},
		"a slow cure":                  {"slow-cure", harness.Options{Fix: "testdata/ten-seconds.sh"}, result.Proven, "the action ran"},
		"a mended tree loses data":     {"mended-loses-data", harness.Options{Expect: "mended"}, result.FixFailed, "something was lost: the data"},
		"a confirm script that writes": {"writing-confirm", harness.Options{Full: true}, result.FixFailed, "it does not only read"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			entries, err := catalog.ReadDir("testdata/" + c.scenario)
			if err != nil {
				t.Fatal(err)
			}
			c.options.Out = t.TempDir()
			r := harness.Prove(t.Context(), entries[0].Scenario, c.options)
			var said strings.Builder
			for _, step := range r.Steps {
				said.WriteString(step.Message + "\n" + step.Evidence + "\n")
			}
			if r.Verdict != c.want || !strings.Contains(said.String(), c.says) {
				t.Errorf("got %s (%s), want %s with %q in:\n%s", r.Verdict, r.Message, c.want, c.says, &said)
			}
		})
	}
}
