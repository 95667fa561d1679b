// Package scripts holds what the Makefile runs.
package scripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func TestMakeVariablesBecomeFlagsAndStayText(t *testing.T) {
	dir := t.TempDir()
	repository, err := filepath.Abs("..")
	if err == nil {
		err = os.Symlink(filepath.Join(repository, "scripts"), filepath.Join(dir, "scripts"))
	}
	if err == nil {
		err = os.Mkdir(filepath.Join(dir, "bin"), 0o755)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "bin", "e2e.test"), []byte("#!/bin/sh\nprintf '%s\\n' \"$@\"\n"), 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	runMake := func(args ...string) (string, error) {
		return command.Command{
			Args: append([]string{"make", "-s", "-f", filepath.Join(repository, "Makefile"), "-o", "e2e-suite"}, args...),
			// Some systems set NAME to the computer's.
			Dir: dir, Env: []string{"NAME=my-laptop", "MAKEFLAGS="},
		}.Output(t.Context())
	}

	const awkward = `my "fix" $(shell id) $HOME; 'x'.sh`
	got, err := runMake("e2e-scenario", "NAME=a b", "FULL=1", "FIX="+awkward, "SET=a=[1, 2] b.c=false", "BASE=kubespray=/my tree", "CATALOG=my own:/b")
	want := []string{
		"--full=1", "--fix=" + awkward, "--catalog=my own", "--catalog=/b", "--set=a=[1, 2]", "--set=b.c=false",
		"--base=kubespray=/my tree", "--", "a", "b", "",
	}
	if got != strings.Join(want, "\n") {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
	if got, err := runMake("e2e"); got != "--\n" {
		t.Errorf("make e2e gives %q (%v)", got, err)
	}
	if _, err := runMake("e2e-scenario"); err == nil || !strings.Contains(err.Error(), "name a scenario") {
		t.Errorf("without NAME: %v", err)
	}
}

// publishing runs a script in the clone of an empty repository, with publish-site as its $0.
func publishing(t *testing.T, script string) (string, error) {
	dir := t.TempDir()
	if _, err := command.Output(t.Context(), "go", "build", "-o", dir, "../cmd/kuberepro"); err != nil {
		t.Fatal(err)
	}
	publish, err := filepath.Abs("publish-site")
	if err != nil {
		t.Fatal(err)
	}
	const clone = `git init -q --bare origin; git init -q clone; cd clone; git remote add origin "$PWD/../origin"; `
	return command.Command{
		Args: []string{"bash", "-ec", clone + script, publish}, Dir: dir,
		Env: []string{"KUBEREPRO=../kuberepro", "GITHUB_STEP_SUMMARY=../summary", "GIT_CONFIG_GLOBAL=/dev/null", "TMPDIR=" + dir},
	}.Output(t.Context())
}

func TestPublishingKeepsEarlierNightsAndFailsOneWithoutProof(t *testing.T) {
	const threeNights = `night() { date --utc --date "$((4 - $1)) days ago" +%FT%TZ; }
for day in 1 2; do
  mkdir $day
  echo '{"version": 1, "started": "'$(night $day)'", "scenarios": [{"name": "a", "verdict": "flaky"}]}' >$day/results.json
  "$0" $day
done
mkdir 3
echo '{"version": 1, "started": "'$(night 3)'", "scenarios": [{"name": "a", "verdict": "not-applicable", "accepted": true}]}' >3/results.json
"$0" --require-proof 3 || echo "without proof: $?"
"$0" --require-proof absent || echo "without results: $?"
git -C ../origin ls-tree -r --name-only gh-pages; cat ../summary`
	got, err := publishing(t, threeNights)
	if strings.Count(got, "history/") != 3 || !strings.Contains(got, "without proof: 1") || !strings.Contains(got, "without results: 3") ||
		!strings.Contains(got, "**flaky (new)**") || !strings.Contains(got, "**flaky**") {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestPublishingOneScenarioKeepsTheLogsOfTheOthers(t *testing.T) {
	const twoNights = `echo logs/ >.git/info/exclude
git config core.autocrlf true
for run in "2 a" "1 b"; do
  read -r age name <<<"$run"
  mkdir -p "run/$name/failure"
  echo "the log of $name" >"run/$name/failure/transcript.txt"
  echo '{"version": 1, "started": "'$(date --utc --date "$age days ago" +%FT%TZ)'", "scenarios": [
    {"name": "'$name'", "verdict": "flaky", "steps": [{"folder": "'$name'/failure"}]}]}' >run/results.json
  "$0" run
  rm -r run
done
git -C ../origin show gh-pages:scenario.a.html gh-pages:scenario.b.html`
	if got, err := publishing(t, twoNights); !strings.Contains(got, "the log of a") || !strings.Contains(got, "the log of b") {
		t.Errorf("got %s (%v)", got, err)
	}
}
