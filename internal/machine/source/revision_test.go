package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	out, err := command.Command{Dir: dir, Args: []string{"bash", "-ec", script}, Unset: gitLocations, Env: []string{
		"GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com",
	}}.Output(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(out)
}

// twoCommits makes a checkout with an @ in its name, whose file held one, then two, and is now being edited.
func twoCommits(t *testing.T) string {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	shell(t, top, `git init -q -b main me@work; cd me@work; mkdir folder; echo 'file export-ignore' >.gitattributes
echo one >file; git add .; git commit -qm one; git tag -am first v1
echo two >file; git commit -qam two; echo edited >file`)
	return filepath.Join(top, "me@work")
}

func take(t *testing.T, value string) (Source, error) {
	set, err := Parse([]string{"c=" + value})
	if err == nil {
		err = set.TakeRevisions(t.Context(), t.TempDir())
	}
	return set["c"], err
}

func TestRefIsTheBranchOrElseTheTag(t *testing.T) {
	dir := twoCommits(t)
	for revision, want := range map[string]string{"main": "main", "v1": "v1", "--detach main": ""} {
		shell(t, dir, "git checkout -qf "+revision)
		if got := Ref(t.Context(), dir); got != want {
			t.Errorf("on %s: got %q, want %q", revision, got, want)
		}
	}
}

func TestARevisionIsTakenWithoutTouchingTheCheckout(t *testing.T) {
	dir := twoCommits(t)
	const state = `find . -printf '%p %s %T@\n' | sort | cksum`
	before := shell(t, dir, state)
	t.Setenv("GIT_DIR", filepath.Join(dir, ".git")) // as in a hook
	t.Setenv("GIT_WORK_TREE", dir)
	for revision, want := range map[string]string{"": "edited", "@v1": "one", "@main": "two", "@HEAD^": "one", "@main@{1}": "one", "@@": "two"} {
		source, err := take(t, dir+revision)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(filepath.Join(source.Dir, "file")); err != nil || string(got) != want+"\n" {
			t.Errorf("%s holds %q (%v), want %s", revision, got, err, want)
		}
		if commit, modified := Commit(t.Context(), source.Dir); commit == "" || modified != (revision == "") {
			t.Errorf("%s is at %q, modified %v", revision, commit, modified)
		}
		if !(Set{"c": source}).Holds(filepath.Join(dir, "_artifacts")) {
			t.Errorf("with %s, results could be written into the checkout", revision)
		}
	}
	if after := shell(t, dir, state); after != before {
		t.Error("the checkout was written to")
	}
}

func TestARevisionOfAWorktreeOrAShallowClone(t *testing.T) {
	dir := twoCommits(t)
	shell(t, dir, `git worktree add -q ../linked v1; git clone -q --depth 1 "file://$PWD" ../shallow`)
	for _, value := range []string{"linked@main", "shallow@origin/main"} {
		source, err := take(t, filepath.Dir(dir)+"/"+value)
		if got, _ := os.ReadFile(filepath.Join(source.Dir, "file")); err != nil || string(got) != "two\n" {
			t.Errorf("%s holds %q (%v)", value, got, err)
		}
	}
}

func TestRevisionsThatCannotBeTaken(t *testing.T) {
	dir := twoCommits(t)
	for value, says := range map[string]string{
		"@typo": `no revision "typo"`, "@--all": "no revision", "@main:file": "no revision", "@": "no such folder", "/folder@main": "not the top folder",
	} {
		if _, err := take(t, dir+value); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", value, err, says)
		}
	}
}

func TestADigestIsAnImageEvenBesideAFolderOfItsName(t *testing.T) {
	t.Chdir(t.TempDir())
	shell(t, ".", "mkdir cilium")
	ref := "cilium@sha256:" + strings.Repeat("ab", 32)
	if source, err := take(t, ref); err != nil || source != (Source{Image: ref}) {
		t.Errorf("got %v (%v)", source, err)
	}
}

func TestARevisionOfAPartialClone(t *testing.T) {
	dir := twoCommits(t)
	shell(t, dir, `git config uploadpack.allowFilter true
for filter in blob:none tree:0; do env -u GIT_NO_LAZY_FETCH git clone -q --filter=$filter "file://$PWD" "../${filter%:*}"; done`)
	const state = `find blob tree -printf '%p %s %T@\n' | sort | cksum`
	top := filepath.Dir(dir)
	before := shell(t, top, state)
	holds := func(value, want string) {
		t.Helper()
		source, err := take(t, top+"/"+value)
		if got, _ := os.ReadFile(filepath.Join(source.Dir, "file")); err != nil || string(got) != want+"\n" {
			t.Errorf("%s holds %q (%v), want %s", value, got, err, want)
		}
	}
	holds("blob@v1", "one")
	holds("tree@v1", "one")

	shell(t, top, "mv me@work away")
	holds("blob@main", "two") // which it has whole
	if _, err := take(t, top+"/blob@v1"); err == nil || !strings.Contains(err.Error(), "is a partial clone without the files") {
		t.Errorf("with the remote out of reach: got %v", err)
	}
	if shell(t, top, state) != before {
		t.Error("a clone was written to")
	}
}

func TestACheckoutWhoseHistoryCannotBeReadIsRefused(t *testing.T) {
	dir := twoCommits(t)
	settings := filepath.Join(t.TempDir(), "gitconfig")
	t.Setenv("GIT_CONFIG_GLOBAL", settings)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	for _, value := range []string{dir, dir + "@v1"} {
		if _, err := take(t, value); err == nil || !strings.Contains(err.Error(), "--add safe.directory "+dir+"/.git") {
			t.Errorf("%s: got %v", value, err)
		}
	}
	if _, err := take(t, dir+"/folder"); err != nil {
		t.Errorf("a plain folder: %v", err)
	}

	shell(t, dir, `git config --file "`+settings+`" --add safe.directory "$PWD"`)
	if source, err := take(t, dir); err != nil || !source.Has(t.Context(), "v1") {
		t.Errorf("after the remedy, it has no history (%v)", err)
	}
}

func TestAnUnfinishedCopyIsRemovedOnlyWhenNoneIsBeingMade(t *testing.T) {
	cache := filepath.Join(t.TempDir(), "revisions")
	shell(t, filepath.Dir(cache), "mkdir -p revisions/unfinished-1/.git revisions/0123abc/.git")
	live := copyingLock(cache)
	if err := live.RLock(); err != nil {
		t.Fatal(err)
	}
	if removed, err := RemoveUnfinished(cache); len(removed) > 0 || err != nil {
		t.Errorf("beside a live run: removed %v (%v)", removed, err)
	}
	if err := live.Unlock(); err != nil {
		t.Fatal(err)
	}
	if _, err := RemoveUnfinished(cache); err != nil || shell(t, cache, "ls") != "0123abc" {
		t.Errorf("left %q (%v)", shell(t, cache, "ls"), err)
	}
}
