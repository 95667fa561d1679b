package lint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

// asAStep says how a script without a shebang runs. SC2164 asks for what its set -e does already.
const asAStep = "# shellcheck shell=bash disable=SC2164\n"

// Shellcheck returns what shellcheck finds in the entries' scripts, inline ones too.
func Shellcheck(ctx context.Context, entries []catalog.Entry) (problems []error, err error) {
	if _, err := exec.LookPath("shellcheck"); err != nil {
		return nil, &prereq.MissingError{What: "shellcheck", Remedy: "install it (on Debian: sudo apt-get install shellcheck), or drop --shellcheck"}
	}
	all := scripts(entries...)
	if len(all) == 0 {
		return nil, nil
	}
	dir, err := os.MkdirTemp("", "kuberepro-lint-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	var names []string
	for i, script := range all {
		names = append(names, strconv.Itoa(i))
		if err := os.WriteFile(filepath.Join(dir, names[i]), []byte(header(script)+script.Content), 0o600); err != nil {
			return nil, err
		}
	}
	comments, err := shellcheck(ctx, dir, names)
	for _, c := range comments {
		script := all[c.File]
		below := max(c.Line-1-strings.Count(header(script), "\n"), 0)
		problems = append(problems, script.At.Below(below).Problem(fmt.Sprintf("%s (shellcheck SC%d)", c.Message, c.Code)))
	}
	return problems, err
}

func header(script catalog.Text) string {
	if strings.HasPrefix(script.Content, "#!") {
		return ""
	}
	return asAStep
}

type comment struct {
	File    int    `json:"file,string"`
	Line    int    `json:"line"`
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func shellcheck(ctx context.Context, dir string, files []string) ([]comment, error) {
	// The files that a script sources are in the bed, and `on NODE` rightly gets a $ in single quotes.
	cmd := exec.CommandContext(ctx, "shellcheck", append([]string{"--norc", "--format=json1", "--exclude=SC1090,SC1091,SC2016"}, files...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	var report struct{ Comments []comment }
	if err == nil || cmd.ProcessState.ExitCode() == 1 { // it has findings
		err = json.Unmarshal(out, &report)
	}
	if err != nil {
		return nil, fmt.Errorf("running shellcheck: %w\n%s", err, &stderr)
	}
	return report.Comments, nil
}
