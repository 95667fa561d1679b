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
)

const scriptLimit = 1 << 20

// readScript reads a fix as editors save it: with any line ends, a byte order mark, and no shebang or run bit.
func readScript(path string, limit time.Duration) (*proof.Script, error) {
	if limit <= 0 || limit > beds.CommandLimit {
		return nil, fmt.Errorf("--fix-timeout must be above 0 and at most %s", beds.CommandLimit)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--fix: %w", err)
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(plain.Decode(file), scriptLimit+1))
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	switch {
	case err != nil:
		return nil, fmt.Errorf("--fix: %w", err)
	case len(content) > scriptLimit:
		return nil, fmt.Errorf("--fix: %s is larger than %d MiB, the limit for a script", path, scriptLimit>>20)
	case strings.ContainsRune(text, 0):
		return nil, fmt.Errorf("--fix: %s is not a text file; save the script as UTF-8", path)
	}
	if start := strings.TrimLeft(text, " \t\n"); strings.HasPrefix(start, "#!") {
		text = start
	} else {
		text = "#!/bin/bash\n" + text
	}
	return &proof.Script{Name: filepath.Base(path), Text: text, Limit: limit}, nil
}
