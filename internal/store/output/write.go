package output

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
)

var temporary = regexp.MustCompile(`^\.kuberepro-[A-Z2-7]+\.partial$`)

// WriteFile replaces a file in one step, so that a reader or a crash never sees half of it.
func WriteFile(path string, data []byte) error {
	// Goroutines share a PID, and so do processes in different containers. os.CreateTemp would ignore the umask.
	partial := filepath.Join(filepath.Dir(path), ".kuberepro-"+rand.Text()+".partial")
	err := os.WriteFile(partial, data, 0o644)
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial)
	}
	return err
}
