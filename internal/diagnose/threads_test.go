package diagnose_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/diagnose"
)

func answers(matches []diagnose.Match) (all []string) {
	for _, m := range matches {
		all = append(all, m.Certainty.String()+" "+m.Name())
	}
	return all
}

// answersByFile diagnoses each file that a pattern finds.
func answersByFile(t *testing.T, pattern string) map[string][]string {
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("%s finds no logs (%v)", pattern, err)
	}
	byFile := map[string][]string{}
	for _, file := range files {
		log, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		_, matches := diagnosed(t, string(log))
		byFile[file] = answers(matches)
	}
	return byFile
}

func TestEachThreadsExcerptGetsItsAnswerFromTheWholeCatalog(t *testing.T) {
	for file, got := range answersByFile(t, "../../scenarios/*/*/logs/*.log") {
		name, want := filepath.Base(filepath.Dir(filepath.Dir(file))), "sure "
		switch base := filepath.Base(file); {
		case base == "failure.log":
			continue
		case strings.HasPrefix(base, "not-"):
			if slices.Contains(got, "sure "+name) {
				t.Errorf("%s has another cause, and gets %v", file, got)
			}
			continue
		case strings.HasPrefix(base, "possible-"):
			want = "possible "
		}
		if len(got) == 0 || got[0] != want+name {
			t.Errorf("%s gets %v, want %s first", file, got, want+name)
		}
	}
}

func TestALogWithOnlyAConsequenceGetsNoCause(t *testing.T) {
	for file, got := range answersByFile(t, "testdata/consequences/*.log") {
		if want, _, _ := strings.Cut(filepath.Base(file), "--"); len(got) == 0 || got[0] != "symptom "+want {
			t.Errorf("%s gets %v, want the consequence %s first", file, got, want)
		}
	}
}

func TestASureLineOutranksAPossibleOneOfTheSameScenario(t *testing.T) {
	const cutShort = "failed to get sandbox image \"registry.k8s.io>\n"
	const whole = `failed to get sandbox image "k8s.gcr.io/pause:3.1": failed to do request: dial tcp: i/o timeout`
	_, matches := diagnosed(t, cutShort+strings.Repeat("far ", 200)+"\n"+whole)
	want := []string{"sure sandbox-image-offline", "possible containerd-proxy-unset"} // any pull may time out for want of a proxy
	if got := answers(matches); !slices.Equal(got, want) || len(matches[0].Lines) != 1 || matches[0].Lines[0].Number != 3 {
		t.Errorf("got %v, want one sure match with only the whole line", got)
	}
}
