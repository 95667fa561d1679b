package lint

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kuberepro/kuberepro/internal/catalog"
)

// The tests count on its line numbers.
const sound = `apiVersion: kuberepro.io/v1
title: A title
report: https://example.com/1
cause: It says disk is full.
bed: {preset: hosts, node: {script: prepare}}
trigger: [{run: "break-it\nfurther"}]
action:
  - run: |
      cd somewhere
      act
symptom: {line: [disk is, full], absent: [retrying]}
health: {means: it works, all: [{what: it, run: look, prints: works}]}
variables: [{name: speed}]
fixes: [{name: mend it, source: ours, apply: [{set: {speed: fast}}]}]
nonFixes: [{name: wait, apply: [{run: wait}], symptom: {line: [timed out]}}]
`

type change struct{ right, wrong, file, content string }

func (c change) read(t *testing.T) catalog.Entry {
	files := fstest.MapFS{
		"one/scenario.yaml":     {Data: []byte(strings.Replace(sound, c.right, c.wrong, 1))},
		"one/README.md":         {Data: []byte("disk is full")},
		"one/play.yml":          {Data: []byte("- not: (bash")},
		"one/logs/failure.log":  {Data: []byte("x: disk is full")},
		"one/logs/not-this.log": {Data: []byte("x: disk is full\nretrying")},
	}
	if c.file != "" {
		files["one/"+c.file] = &fstest.MapFile{Data: []byte(c.content)}
	}
	entries, err := catalog.ReadFS(files, "")
	if err != nil {
		t.Fatal(err)
	}
	return entries[0]
}

func wantOnly(t *testing.T, c change, problems []error, start string) {
	t.Helper()
	if start == "" && len(problems) > 0 || start != "" && (len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), start)) {
		t.Errorf("%q: got %v, want %q", c, errors.Join(problems...), start)
	}
}

func TestCheck(t *testing.T) {
	const signature, syntax = ": this line holds the signature", ": this is not valid bash"
	for c, start := range map[change]string{
		{}: "",
		{right: "  act", wrong: "  echo disk is full"}:             "one/scenario.yaml:10" + signature,
		{right: "  act", wrong: `  echo disk\ is 'f'ull`}:          "one/scenario.yaml:10" + signature,
		{right: "  act", wrong: "  echo disk is full || retrying"}: "one/scenario.yaml:10" + signature,
		{right: "further", wrong: "echo timed out"}:                "one/scenario.yaml:6" + signature,
		{right: "prepare", wrong: "echo disk is full"}:             "one/scenario.yaml:5" + signature,
		{right: "fast", wrong: "disk is full"}:                     "one/scenario.yaml:14" + signature,
		{file: "sub/play.yml", content: "-\n- fail: disk is full"}: "one/sub/play.yml:2" + signature,
		{right: "  act", wrong: "  echo 'act"}:                     "one/scenario.yaml:10" + syntax,
		{right: "further", wrong: "fi"}:                            "one/scenario.yaml:6" + syntax,
		{file: "tool", content: "#!/bin/sh\n\nif a"}:               "one/tool:3" + syntax,
		{file: "tool.sh", content: "a |"}:                          "one/tool.sh:1" + syntax,
		{file: "logs/other.log", content: "all is well"}:           "one/logs/other.log:1: diagnose does not find one",
		{file: "logs/not-a.log", content: "\ndisk is full"}:        "one/logs/not-a.log:2: diagnose takes this for one",
		{file: "logs/a.txt", content: "disk is full"}:              "one/logs/a.txt:1: this is not read",
	} {
		wantOnly(t, c, Check(t.Context(), c.read(t)), start)
	}
}

func TestShellcheck(t *testing.T) {
	if _, err := exec.LookPath("shellcheck"); err != nil {
		t.Skip("shellcheck is not installed")
	}
	for c, start := range map[change]string{
		{}:                                  "",
		{right: "  act", wrong: "  act $1"}: "one/scenario.yaml:10: Double quote",
		{right: "  act", wrong: "  # shellcheck disable=SC2086\n      act $1"}: "",
		{right: "further", wrong: "act $1"}:                                    "one/scenario.yaml:6: Double quote",
		{file: "tool", content: "#!/bin/sh\n\n[[ -e a ]]"}:                     "one/tool:3: In POSIX sh",
	} {
		problems, err := Shellcheck(t.Context(), []catalog.Entry{c.read(t)})
		if err != nil {
			t.Fatal(err)
		}
		wantOnly(t, c, problems, start)
	}
}
