package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my fix $1.sh")
	if err := os.WriteFile(path, []byte(content), 0o400); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestScriptsAreReadAsEditorsSaveThem(t *testing.T) {
	const want = "#!/bin/bash\nls é\n"
	for name, content := range map[string]string{
		"plain":                  want,
		"no shebang":             "ls é\n",
		"CRLF":                   "#!/bin/bash\r\nls é\r\n",
		"CR":                     "ls é\r",
		"byte order mark":        "\uFEFF" + want,
		"a line before shebang":  "\r\n" + want,
		"UTF-16 from PowerShell": "\xff\xfel\x00s\x00 \x00\xe9\x00\r\x00\n\x00",
	} {
		if script, err := readScript(save(t, content), time.Minute); err != nil || script.Text != want {
			t.Errorf("%s: got %+v, %v", name, script, err)
		}
	}
}

func TestWhatIsNoScriptIsRefused(t *testing.T) {
	for path, says := range map[string]string{
		save(t, "\x7fELF\x00"): "not a text file", "/dev/zero": "larger than 1 MiB", t.TempDir(): "is a directory", "absent.sh": "no such file",
	} {
		if _, err := readScript(path, time.Minute); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", path, err, says)
		}
	}
}
