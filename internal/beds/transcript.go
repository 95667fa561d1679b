package beds

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// TranscriptFile is in a bed's folder of evidence. A bed that is resumed adds to it.
const TranscriptFile = "transcript.txt"

// transcript records a console's commands as they could be pasted, with all else in comments.
// Until it is opened, it records nothing.
type transcript struct {
	mu   sync.Mutex
	dir  string
	file *os.File
	err  error
	// last holds what each script last gave, so that a poll is recorded only when its answer changes.
	last map[string][sha256.Size]byte
}

func (t *transcript) open(dir string) (err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	t.dir, t.last = dir, map[string][sha256.Size]byte{}
	t.file, err = os.OpenFile(filepath.Join(dir, TranscriptFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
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
		script += " <<'KUBEREPRO_INPUT'\n" + strings.TrimSuffix(input, "\n") + "\nKUBEREPRO_INPUT"
	}
	t.write(fmt.Sprintf("\n%s\n%s%s", script, comment(ran.Printed), comment(fmt.Sprintf("[%s at %s]", end, time.Now().UTC().Format(time.TimeOnly)))))
}

func (t *transcript) write(text string) {
	if t.file != nil {
		_, err := t.file.WriteString(redact.Secrets(text))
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
	return err
}

func comment(text string) string {
	var commented strings.Builder
	for line := range strings.Lines(text) {
		commented.WriteString("# " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return commented.String()
}
