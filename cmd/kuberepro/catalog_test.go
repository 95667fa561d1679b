package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

const mine = "own/mine/scenario.yaml"

func expect(t *testing.T, args string, wantCode int, says ...string) string {
	t.Helper()
	printed, code := kuberepro(t, args)
	if code != wantCode {
		t.Errorf("%s: exit %d, want %d: %s", args, code, wantCode, printed)
	}
	for _, text := range says {
		if !strings.Contains(printed, text) {
			t.Errorf("%s: %q is not in: %s", args, text, printed)
		}
	}
	return printed
}

func withOwnCatalog(t *testing.T) {
	isolate(t)
	expect(t, "new mine --catalog own", 0, mine)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func edit(t *testing.T, path, from, to string) {
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(text), from, to, 1)), 0o600))
}

func TestAUsersScenarioIsTreatedLikeOurs(t *testing.T) {
	withOwnCatalog(t)
	const commands = "\n# On the failing node, as root\nchmod 755 /usr/local/bin/worker\n"
	advice := []string{commands, "Caution: Every user", "Does not help: reload systemd", "It makes the error go away, but the program", "run mine --catalog /"}
	expect(t, "lint own", 0, "no mistakes")
	expect(t, "show mine", 2, "no scenario is named")
	expect(t, "show mine --catalog own", 0, advice...)
	expect(t, "--catalog own diagnose own/mine/logs/failure.log", 0, advice...)
	expect(t, "run mine --catalog own", 3, "cannot reach Docker")
	expect(t, "report _artifacts --out site", 0)
	page, err := os.ReadFile("site/scenario.mine.html")
	must(t, err)
	for _, text := range []string{"chmod 755 /usr/local/bin/worker", "Every user", "It makes the error go away, but the program", "--catalog /"} {
		if !strings.Contains(string(page), text) {
			t.Errorf("%q is not in:\n%s", text, page)
		}
	}
	t.Setenv("KUBEREPRO_CATALOG", "own")
	expect(t, "new another --project mine", 0, "own/another/scenario.yaml")
	expect(t, "list --label mine", 0, "another")
	expect(t, "__complete show m", 0, "mine\t")
	expect(t, "new mine", 2, "exists")
	expect(t, "new inner --catalog own/mine", 2, "one scenario's folder")
}

func TestDiagnosesJSONHasTheCommands(t *testing.T) {
	withOwnCatalog(t)
	type change struct {
		Name, Source, Caution, Why string
		Commands                   []scenario.Command
	}
	var matches []struct {
		NonFixes                       []string
		Fixes, NonFixDetails, BadFixes []change
	}
	printed := expect(t, "diagnose --json --catalog own own/mine/logs/failure.log", 0)
	must(t, json.Unmarshal([]byte(printed), &matches))
	fix, nonFix, bad := matches[0].Fixes[0], matches[0].NonFixDetails[0], matches[0].BadFixes[0]
	if fix.Source != "ours" || fix.Caution == "" || fix.Commands[0].Where != "On the failing node, as root" || matches[0].NonFixes[0] != nonFix.Name ||
		nonFix.Commands == nil || len(nonFix.Commands) > 0 || bad.Why == "" || len(bad.Commands) > 0 {
		t.Errorf("got %s", printed)
	}
}

func TestAMistakeStopsEveryCommandBeforeDocker(t *testing.T) {
	withOwnCatalog(t)
	edit(t, mine, "title:", "titel:")
	for _, args := range []string{
		"list", "show mine", "run read-only-usr", "break mine", "shell mine", "check mine", "diagnose " + mine, "doctor", "clean mine", "new other",
		"lint", "images build",
	} {
		expect(t, args+" --catalog own", 2, mine+":3: ", "did you mean title?")
	}
	if _, err := os.Stat("_artifacts"); err == nil {
		t.Error("results were written")
	}
}

func TestAUsersTextStaysText(t *testing.T) {
	withOwnCatalog(t)
	edit(t, mine, "title: ", `title: "a\e]0;x\a\nreboot" #`)
	edit(t, mine, "caution: ", `caution: "b\e[2J\nreboot" #`)
	for _, args := range []string{"list", "show mine"} {
		if printed := expect(t, args+" --catalog own", 0, "reboot"); strings.Contains(printed, "\x1b") || strings.Contains(printed, "\nreboot") {
			t.Errorf("%s printed %q", args, printed)
		}
	}
}

func TestOnlyACheckoutMayHaveOurNames(t *testing.T) {
	withOwnCatalog(t)
	must(t, os.Rename("own/mine", "own/become-user"))
	must(t, os.WriteFile("go.mod", []byte("module github.com/kuberepro/kuberepro\n"), 0o600))
	expect(t, "new mine --project etcd", 0, "wrote scenarios/etcd/mine/scenario.yaml")
	expect(t, "list --catalog own", 2, "own/become-user/scenario.yaml:2: the name become-user is taken")
	expect(t, "lint own", 2, "is taken")
	must(t, os.Rename("own/become-user", "scenarios/etcd/become-user"))
	expect(t, "lint", 0, "checked: 2")
	expect(t, "lint scenarios/etcd/become-user", 0, "checked: 1")
	expect(t, "lint --shellcheck", 3, "lacks shellcheck")
	edit(t, "scenarios/etcd/mine/scenario.yaml", "systemctl restart worker", "echo worker.service status=203/EXEC")
	expect(t, "lint", 2, "scenarios/etcd/mine/scenario.yaml:", "holds the signature")
}

func TestLintOverlooksNoScenario(t *testing.T) {
	withOwnCatalog(t)
	expect(t, "new deep --catalog own/a/b/c/d/e", 0)
	expect(t, "lint own", 0, "checked: 2")
	edit(t, "own/a/b/c/d/e/deep/scenario.yaml", "title:", "titel:")
	expect(t, "lint own", 2, "deep/scenario.yaml:3: ")
	must(t, os.Rename("own/a", "own/.a"))
	expect(t, "lint own", 2, "deep/scenario.yaml:1: this scenario is not read")
	expect(t, "show mine --catalog own", 0)
}

func TestNewWritesGoOnlyOnRequest(t *testing.T) {
	isolate(t)
	expect(t, "new plain", 0, "wrote plain/scenario.yaml", "kuberepro run plain --catalog plain --full")
	expect(t, "lint plain", 0, "checked: 1")
	expect(t, "new coded --go --catalog own", 2, "do not go together")
	t.Setenv("KUBEREPRO_CATALOG", "plain")
	expect(t, "new coded --go", 0, "wrote coded/scenario.go")
	for pattern, want := range map[string]string{"*/*.go": "coded/scenario.go coded/suite_test.go", "*/*.yaml": "plain/scenario.yaml"} {
		if got, _ := filepath.Glob(pattern); strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAKeptBedNeedsOnlyItsRecord(t *testing.T) {
	withOwnCatalog(t)
	home, err := workspace.UserHome()
	must(t, err)
	own, err := filepath.Abs("own")
	must(t, err)
	for _, kept := range []workspace.Kept{
		{Scenario: "mine", Kind: bed.Hosts, Nodes: 1, Catalog: own},
		{Scenario: "of-a-suite", Kind: bed.Cluster, Nodes: 2},
	} {
		must(t, home.Keep(kept))
		expect(t, "shell "+kept.Scenario, 3, "cannot reach Docker")
	}
	expect(t, "check mine", 3, "cannot reach Docker")
	expect(t, "check of-a-suite", 2, "in the Go suite")

	edit(t, mine, "nodes: 1", "nodes: 2")
	expect(t, "check mine", 2, "another bed")
	edit(t, mine, "nodes: 2", "nodes: 1")
	must(t, os.Rename("own", "moved"))
	expect(t, "check mine", 2, "no longer in", "--catalog")
	expect(t, "check mine --catalog moved", 3, "cannot reach Docker")
	expect(t, "shell mine --catalog own", 3, "cannot reach Docker")
}
