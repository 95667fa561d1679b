package runner

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

const scriptLimit = 1 << 20

func readScript(path string, limit time.Duration) (*proof.Script, error) {
	if limit <= 0 || limit > beds.CommandLimit {
		return nil, fmt.Errorf("--fix-timeout must be above 0 and at most %s", beds.CommandLimit)
	}
	text, err := scriptText(path)
	if err != nil {
		return nil, fmt.Errorf("--fix: %w", err)
	}
	return &proof.Script{Name: filepath.Base(path), Text: text, Limit: limit}, nil
}

// ScriptOrLine returns the script that a flag gives as a file or as a line of bash. One word is always a file,
// so that a mistyped name is not run.
func ScriptOrLine(flag, given string) (string, error) {
	if given == "" {
		return "", nil
	}
	_, statErr := os.Stat(given)
	if statErr != nil && strings.ContainsAny(given, " \t\n") {
		redact.Note(given)
		return "#!/bin/bash\n" + given + "\n", nil
	}
	text, err := scriptText(given)
	if err != nil {
		return "", fmt.Errorf("%s takes a script's file, or a line of bash of two words or more: %w", flag, err)
	}
	return text, nil
}

// scriptText reads a script as editors save it: with any line ends, a byte order mark, and no shebang or run bit.
func scriptText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(plain.Decode(file), scriptLimit+1))
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	switch {
	case err != nil:
		return "", err
	case len(content) > scriptLimit:
		return "", fmt.Errorf("%s is larger than %d MiB, the limit for a script", path, scriptLimit>>20)
	case strings.ContainsRune(text, 0):
		return "", fmt.Errorf("%s is not a text file; save the script as UTF-8", path)
	}
	redact.Note(text) // the script may print a credential that only its text shows to be one
	if start := strings.TrimLeft(text, " \t\n"); strings.HasPrefix(start, "#!") {
		return start, nil
	}
	return "#!/bin/bash\n" + text, nil
}
