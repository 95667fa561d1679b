package catalog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const smallest = `apiVersion: kuberepro.io/v1
title: A title
report: https://example.com/1
cause: A cause.
bed: {preset: hosts}
trigger: [{run: break-it}]
action: [{run: act}]
symptom: {line: [the message]}
health: {means: it works, all: [{what: it, run: look, prints: works}]}
fixes: [{name: mend it, source: ours, apply: [{run: mend}]}]
`

// tree makes a folder in which each path is a scenario, or a link if it is "path -> target".
func tree(t *testing.T, paths ...string) string {
	dir := t.TempDir()
	for _, path := range paths {
		name, target, isLink := strings.Cut(path, " -> ")
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o700)
		if isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(smallest), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEveryScenarioIsFound(t *testing.T) {
	dir := tree(t, "a/b/c/d/e/f/g/deep/scenario.yaml", "outer/scenario.yaml", "outer/variants/inner/scenario.yaml", "outer/data/scenario.yaml",
		".store/one/scenario.yaml", "linked -> .store/one", "a/b/loop -> ..", "a/.#lock -> nowhere")
	if err := os.WriteFile(filepath.Join(dir, "outer/data/scenario.yaml"), []byte("of: another program"), 0o600); err != nil {
		t.Fatal(err)
	}
	entries, err := ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	if err != nil || !slices.Equal(names, []string{"deep", "linked", "outer", "inner"}) {
		t.Errorf("got %q (%v)", names, err)
	}
	if unread := Unread(dir, entries); unread != nil {
		t.Error(unread)
	}
}

func TestABrokenLinkIsAMistake(t *testing.T) {
	for _, link := range []string{"gone -> ../moved", "two/scenario.yaml -> moved.yaml", "self -> self"} {
		name, _, _ := strings.Cut(link, " ")
		if _, err := ReadDir(tree(t, "one/scenario.yaml", link)); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", link, err)
		}
	}
}

func TestAScenarioThatIsNotReadIsReported(t *testing.T) {
	for _, path := range []string{
		".drafts/two/scenario.yaml", "_artifacts/two/scenario.yaml", "one/.old/scenario.yaml", "two.yaml", "one/second.yml", "one/two/Scenario.yaml",
	} {
		dir := tree(t, "one/scenario.yaml", path)
		entries, err := ReadDir(dir)
		if unread := Unread(dir, entries); err != nil || len(unread) != 1 || !strings.Contains(unread[0].Error(), path+":1: this scenario is not read") {
			t.Errorf("%s gives %v (%v)", path, unread, err)
		}
	}
}

func TestALargeTreeMayLieBesideScenarios(t *testing.T) {
	files := fstest.MapFS{"one/scenario.yaml": {Data: []byte(smallest)}}
	for i := range mostEntries + 1 {
		files[fmt.Sprint("venv/lib/python3/site-packages/ansible/", i)] = &fstest.MapFile{}
	}
	if entries, err := ReadFS(files, "mine"); err != nil || len(entries) != 1 {
		t.Errorf("got %d scenarios (%v)", len(entries), err)
	}
}
