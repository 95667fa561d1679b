package beds

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/store/output"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// transcript records a console's commands as they could be pasted, with all else in comments.
// Until it is opened, it records nothing.
type transcript struct {
	mu   sync.Mutex
	dir  string
	file *os.File
	err  error
	// logs names the files that were saved beside it.
	logs []string
	// last holds what each script last gave, so that a poll is recorded only when its answer changes.
	last map[string][sha256.Size]byte
}

func (t *transcript) open(dir string) (err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	t.dir, t.last = dir, map[string][sha256.Size]byte{}
	t.file, err = os.OpenFile(filepath.Join(dir, proof.TranscriptFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	return err
}

func (t *transcript) mark(heading string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.last)
	t.write("\n" + comment("==== "+heading))
}

func (t *transcript) record(script, input string, ran console.Ran, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.file == nil {
		return
	}
	end := fmt.Sprint("exit ", ran.Code)
	if err != nil {
		end = "did not finish: " + err.Error()
	}
	answer := sha256.Sum256([]byte(input + ran.Printed + end))
	if t.last[script] == answer {
		return
	}
	t.last[script] = answer
	if input != "" {
		// Input may be the user's own script. The command is a comment, since it cannot be pasted without it.
		redact.Note(input)
		script = comment(script) + fmt.Sprintf("# [its input of %d bytes is not recorded]", len(input))
	}
	t.write(fmt.Sprintf("\n%s\n%s%s", script, comment(ran.Printed), comment(fmt.Sprintf("[%s at %s]", end, time.Now().UTC().Format(time.TimeOnly)))))
}

func (t *transcript) write(text string) {
	if t.file != nil {
		_, err := t.file.WriteString(redact.Note(text))
		t.err = cmp.Or(t.err, err)
	}
}

func (t *transcript) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.file == nil {
		return nil
	}
	err := cmp.Or(t.err, t.file.Close())
	t.file = nil
	for _, name := range append(t.logs, proof.TranscriptFile) {
		err = errors.Join(err, redactAgain(filepath.Join(t.dir, name)))
	}
	return err
}

// saveLog writes a file beside the transcript.
func (t *transcript) saveLog(name, text string) error {
	text = redact.Note(text)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := os.WriteFile(filepath.Join(t.dir, name), []byte(text), 0o644); err != nil {
		return err
	}
	t.logs = append(t.logs, name)
	return nil
}

// redactAgain hides the values that were written before anything showed them to be secret. A later process, such as
// the one that builds the site, could not know them.
func redactAgain(path string) error {
	written, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if text := redact.Secrets(string(written)); err == nil && text != string(written) {
		err = output.WriteFile(path, []byte(text))
	}
	if err != nil {
		return fmt.Errorf("taking credentials out of %s (read it before you publish it): %w", path, err)
	}
	return nil
}

func comment(text string) string {
	var commented strings.Builder
	for line := range strings.Lines(text) {
		commented.WriteString("# " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return commented.String()
}
