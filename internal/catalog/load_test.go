package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/runner"
)

// The tests count on its line numbers.
const sound = `apiVersion: kuberepro.io/v1
title: A title
report: https://example.com/1
cause: A cause.
bed: {preset: hosts, nodes: 2}
trigger: [{node: node1, run: break-it}]
action: [{file: act.sh}]
symptom: {line: [the message]}
health:
  means: it works
  within: 5s
  all: [{what: it, run: look, prints: works}]
keeps: [{what: the data, run: list, unchanged: true}]
variables: [{name: speed, where: settings.yaml}]
fixes:
  - name: mend it
    source: ours
    apply:
      - run: |
          first
          second
`

// write makes a folder with these files.
func write(t *testing.T, files map[string]string) string {
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func catalogWith(t *testing.T, text string) string {
	return write(t, map[string]string{"one/scenario.yaml": text, "one/act.sh": "act\n"})
}

func mustRead(t *testing.T, dir string) Entry {
	t.Helper()
	entries, err := ReadDir(dir)
	if err != nil || len(entries) != 1 {
		t.Fatalf("got %d scenarios (%v)", len(entries), err)
	}
	return entries[0]
}

func wantRefusal(t *testing.T, dir string, says ...string) {
	t.Helper()
	entries, err := ReadDir(dir)
	if err == nil || len(entries) > 0 {
		t.Fatalf("got %d scenarios and the error %v, want %q", len(entries), err, says)
	}
	for _, text := range says {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q is not in: %.1000v", text, err)
		}
	}
}

func TestAMistakeNamesItsFileAndLine(t *testing.T) {
	for name, c := range map[string]struct {
		right, wrong string
		line         int
		says         string
	}{
		"unknown key":           {"cause:", "cuase:", 4, `unknown key "cuase"; did you mean cause?`},
		"unknown inner key":     {"within:", "withim:", 11, "did you mean within?"},
		"unknown inlined key":   {"run: look", "rum: look", 12, "did you mean run?"},
		"key in the wrong case": {"title:", "Title:", 2, "did you mean title?"},
		"doubled key":           {"cause: A cause.", "title: Again", 4, "given twice, here and on line 2"},
		"doubled inner key":     {"nodes: 2", "nodes: 2, nodes: 3", 5, "given twice"},
		"doubled variable":      {"{file: act.sh}", "{set: {speed: 1, speed: 2}}", 7, "given twice"},
		"commit of no checkout": {"cause: A cause.", "cause: A cause.\ncheckout: {mended: abcdef1}", 5, "needs no checkout"},
		"text for a number":     {"nodes: 2", "nodes: two", 5, "want a whole number"},
		"fraction":              {"nodes: 2", "nodes: 1.5", 5, "want a whole number"},
		"text for a list":       {"[the message]", "the message", 8, "want a list"},
		"mapping for text":      {"[the message]", "[error: no space]", 8, "want text (in quotes"},
		"time without a unit":   {"5s", "5", 11, "a time with its unit"},
		"missing key":           {"  means: it works\n", "", 9, "means is missing"},
		"empty list":            {"[{node: node1, run: break-it}]", "[]", 6, "trigger is missing or empty"},
		"empty item":            {"    apply:\n", "    apply:\n      -\n", 19, "item of the list is empty"},
		"missing file":          {"act.sh", "akt.sh", 7, `no file "akt.sh" in the scenario's folder; did you mean act.sh?`},
		"path upwards":          {"act.sh", "../one/act.sh", 7, "leaves the scenario's folder"},
		"absolute path":         {"act.sh", "/etc/hostname", 7, "leaves the scenario's folder"},
		"bed's file upwards":    {"nodes: 2", "files: [{from: a/../.., to: /x}]", 5, "leaves the scenario's folder"},
		"newer version":         {"io/v1", "io/v2\nnewKey: 1", 1, "needs a newer kuberepro"},
		"no version":            {"apiVersion: kuberepro.io/v1\n", "", 1, "apiVersion is missing"},
		"tab":                   {"  within", "\twithin", 11, "indented with a tab"},
		"code fence":            {"apiVersion", "```yaml\napiVersion", 1, "code fence"},
		"no-break space":        {"title: ", "title:\u00a0", 2, "no-break space"},
		"second document":       {"fixes:", "---\nfixes:", 15, "second YAML document"},
		"unknown alias":         {"{file: act.sh}", "*act", 7, "unknown anchor"},
		"tag":                   {"run: look", "run: !grep x", 12, "put the value in quotes"},
		"negated script":        {"run: look", "run: ! grep x", 12, "put the value in quotes"},
		"anchored negation":     {"run: look", "node: é, run: &a ! grep x", 12, "put the value in quotes"},
		"colour code":           {"the message", "\x1b[31mthe message", 8, "colour codes"},
		"unknown preset":        {"hosts", "host", 5, "did you mean hosts?"},
		"two kinds of bed":      {"nodes: 2", "with: [api]", 5, "cannot be both"},
		"too many nodes":        {"nodes: 2", "nodes: 1000000000", 5, "from 1 to 9 nodes"},
		"unknown node":          {"node1", "node3", 6, `no node "node3"`},
		"unknown variable":      {"{file: act.sh}", "{set: {sped: 1}}", 7, "did you mean speed?"},
		"two things in a step":  {"{file: act.sh}", "{file: act.sh, run: x}", 7, "exactly one of"},
		"unknown source":        {"ours", "our", 17, "give confirmed, suggested or ours"},
		"check without prints":  {", prints: works", "", 12, "under prints"},
		"too long a wait":       {"5s", "5h", 11, "from 0s to 30m"},
		"failsWith on a line":   {"[the message]", "[the message], failsWith: x", 8, "goes with unhealthy"},
		"stuck without alive":   {"line: [the message]", "state: [{what: a, run: b, prints: c}]", 8, "needs alive"},
		"wrong variable's name": {"name: speed", "name: a b", 14, "is not letters"},
		"short signature":       {"the message", "EOF", 8, "diagnosis.clues"},
		"short clue":            {"fixes:", "diagnosis:\n  clues:\n    - {line: [long enough], with: [x]}\nfixes:", 17, "4 letters or more"},
		"not UTF-8":             {"A cause.", "Caf\xe9.", 4, "UTF-8"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := catalogWith(t, strings.Replace(sound, c.right, c.wrong, 1))
			wantRefusal(t, dir, fmt.Sprintf("%s:%d: ", filepath.Join(dir, "one", fileName), c.line), c.says)
		})
	}
}

func TestAScriptMayStartWithANegation(t *testing.T) {
	entry := mustRead(t, catalogWith(t, strings.NewReplacer("first", "! first", "run: look", `run: "! look"`).Replace(sound)))
	if run := entry.Fixes[0].Commands[0].Run; !strings.Contains(run, "\n! first\nsecond\n") {
		t.Errorf("got %q", run)
	}
}

func TestEveryMistakeIsReportedAtOnce(t *testing.T) {
	wantRefusal(t, write(t, map[string]string{
		"a/scenario.yaml": strings.Replace(sound, "node1", "node7", 1), "b/scenario.yaml": "", "C/scenario.yaml": sound, "C/act.sh": "act",
	}), "a/scenario.yaml:6: ", "a/scenario.yaml:7: ", "b/scenario.yaml:1: the file is empty", "C/scenario.yaml:1: the name")
}

func TestLimits(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	many := map[string]string{}
	for i := range mostFiles {
		many[fmt.Sprint("one/", i)] = ""
	}
	for name, c := range map[string]struct {
		text  string
		files map[string]string
		says  string
	}{
		"file":           {text: sound + strings.Repeat("#\n", 128<<10), says: "larger than 256 KiB"},
		"nested aliases": {text: sound + laughs, says: "more than 20000 values"},
		"long aliases":   {text: sound + "standIns: [&a " + strings.Repeat("x", 100<<10) + strings.Repeat(", *a", 11) + "]", says: "or 1 MiB"},
		"endless alias":  {text: sound + "standIns: &a [*a]", says: "more than 20000 values"},
		"deep nesting":   {text: sound + "standIns: " + strings.Repeat("[", 100_000), says: "depth"},
		"script":         {sound, map[string]string{"one/act.sh": strings.Repeat("x", longestScript+1)}, "act.sh:1: the script is larger than 64 KiB"},
		"folder's size":  {sound, map[string]string{"one/big": strings.Repeat("x", mostFolderBytes)}, "more than 16 MiB"},
		"folder's files": {sound, many, "or 1000 files"},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"one/scenario.yaml": c.text, "one/act.sh": "act"}
			maps.Copy(files, c.files)
			wantRefusal(t, write(t, files), c.says)
		})
	}
}

func TestAHugeFolderIsNotSearched(t *testing.T) {
	files := fstest.MapFS{}
	for i := range mostEntries + 1 {
		files[fmt.Sprint(i)] = &fstest.MapFile{}
	}
	if _, err := ReadFS(files, "home"); err == nil || !strings.Contains(err.Error(), "more than 20000 files") {
		t.Errorf("got %v", err)
	}
}

func TestALinkCannotLeaveTheFolder(t *testing.T) {
	dir := write(t, map[string]string{"one/scenario.yaml": sound, "private": "act"})
	if err := os.Symlink("../private", filepath.Join(dir, "one", "act.sh")); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, dir, "act.sh:1: this is no file, nor a link to one inside")
}

func TestAWrongFolderSaysWhatToGive(t *testing.T) {
	dir := write(t, map[string]string{"empty/notes.txt": "", "misnamed/one/scenario.yml": sound})
	for name, says := range map[string]string{
		"absent": "give a folder of scenarios", "empty": "holds no scenario.yaml", "empty/notes.txt": "is a file", "misnamed": "name it scenario.yaml",
	} {
		wantRefusal(t, filepath.Join(dir, name), says)
	}
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	summary := func(save func(string) string) []string {
		entry := mustRead(t, write(t, map[string]string{"one/scenario.yaml": save(sound), "one/act.sh": save("#!/bin/sh\nact\n")}))
		copied, err := fs.ReadFile(entry.Bed.Files[0].FS, "act.sh")
		if err != nil {
			t.Fatal(err)
		}
		all := []string{entry.Title, entry.Cause, entry.Fixes[0].Commands[0].Run, string(copied)}
		for _, text := range entry.Texts {
			all = append(all, filepath.Base(text.At.String()), text.Content)
		}
		return all
	}
	want := summary(func(text string) string { return text })
	for name, save := range map[string]func(string) string{
		"CRLF":         crlf,
		"BOM":          func(text string) string { return "\uFEFF" + text },
		"BOM and CRLF": func(text string) string { return "\uFEFF" + crlf(text) },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
			return encoded
		},
	} {
		if got := summary(save); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTheScenariosFilesWinOverAPresetsAndSaySo(t *testing.T) {
	text := strings.NewReplacer(
		"nodes: 2", "files: [{from: act.sh, to: /work/playbooks/etcd.yml}]", "{file: act.sh}", "{kubespray: {standIn: playbooks/etcd.yml}}",
	).Replace(sound)
	entry := mustRead(t, write(t, map[string]string{
		"one/scenario.yaml": text, "one/act.sh": "act", "one/playbooks/drain.yml": "", "one/playbooks/mine.yml": "",
	}))
	if first := entry.Bed.Files[0]; first.From != "kubespray" {
		t.Errorf("the preset's files are not the first to be copied: %v", first)
	}
	if want := []string{
		"/work/playbooks/etcd.yml comes from the scenario's act.sh, in place of a preset's.",
		"/work/playbooks/drain.yml comes from the scenario's playbooks, in place of a preset's.",
	}; !reflect.DeepEqual(entry.Caveats, want) {
		t.Errorf("the caveats are %q", entry.Caveats)
	}
}

func TestTheUsersFoldersAreAdded(t *testing.T) {
	first := write(t, map[string]string{"etcd/one/scenario.yaml": sound, "etcd/one/act.sh": "act"})
	second := write(t, map[string]string{"two/scenario.yaml": sound, "two/act.sh": "act"})
	t.Setenv("KUBEREPRO_CATALOG", second+"::"+first+"/.")
	all, err := Folders{first}.AddTo([]scenario.Scenario{{Name: "ours"}})
	if names := strings.Join(runner.Names(all), " "); err != nil || names != "ours one two" || all[1].Project != "etcd" || all[1].Catalog == "" {
		t.Errorf("got %s (%v)", names, err)
	}
	for _, c := range []struct {
		folders Folders
		known   string
	}{{nil, "two"}, {Folders{catalogWith(t, sound)}, "ours"}} {
		_, err := c.folders.AddTo([]scenario.Scenario{{Name: c.known}})
		if exit.ForError(err) != exit.Usage || !strings.Contains(err.Error(), "scenario.yaml:1: the name") {
			t.Errorf("a taken name gives %v", err)
		}
	}
}

func TestABuiltInMistakeIsAUsageError(t *testing.T) {
	_, err := BuiltIn(func() []scenario.Scenario { panic(&BuiltInError{errors.New("a.yaml:3: wrong")}) })
	if exit.ForError(err) != exit.Usage || err.Error() != "a.yaml:3: wrong" {
		t.Errorf("got %v", err)
	}
}

func FuzzReadFS(f *testing.F) {
	f.Add(sound)
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := ReadFS(fstest.MapFS{"one/scenario.yaml": {Data: []byte(text)}, "one/act.sh": {Data: []byte("act")}}, "dir")
		if err == nil && entries[0].Validate() != nil || err != nil && !strings.HasPrefix(err.Error(), "dir/one/") {
			t.Errorf("got %d scenarios and the error %v", len(entries), err)
		}
	})
}
