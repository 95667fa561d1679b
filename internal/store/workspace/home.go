// Package workspace keeps what kuberepro stores on the user's machine: compiled programs, the scratch
// folders of runs, and the records of kept beds. It is also how a dead run is told from a live one.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/kuberepro/kuberepro/internal/store/output"
)

const (
	locksFolder      = "locks"
	bisectionsFolder = "bisections"
)

// Home is the folder that holds it all.
type Home string

// UserHome returns KUBEREPRO_HOME, or a folder in the user's cache.
func UserHome() (Home, error) {
	dir := os.Getenv("KUBEREPRO_HOME")
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("finding a cache folder (set KUBEREPRO_HOME): %w", err)
		}
		dir = filepath.Join(cache, "kuberepro")
	}
	dir, err := filepath.Abs(dir)
	return Home(dir), err
}

// Path names something inside the home.
func (h Home) Path(parts ...string) string {
	return filepath.Join(append([]string{string(h)}, parts...)...)
}

// Revisions is the folder for copies of the commits that users have named.
func (h Home) Revisions() string { return h.Path("revisions") }

// CheckWritable tries a file, which it removes, in the home and in each of its folders, since a run under sudo may have
// made some of them. For a home that is still to be made, it tries the nearest folder above.
func (h Home) CheckWritable() error {
	nearest := string(h)
	for _, err := os.Lstat(nearest); err != nil && nearest != filepath.Dir(nearest); _, err = os.Lstat(nearest) {
		nearest = filepath.Dir(nearest)
	}
	folders := []string{nearest}
	entries, _ := os.ReadDir(string(h)) // absent before the first run
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, h.Path(entry.Name()))
		}
	}
	for _, folder := range folders {
		file, err := os.CreateTemp(folder, ".writable-")
		if err == nil {
			_, err = file.WriteString("a full disk has room for an empty file")
			err = errors.Join(err, file.Close(), os.RemoveAll(file.Name()))
		}
		if err != nil {
			return fmt.Errorf("cannot write in %s (set KUBEREPRO_HOME to a writable folder): %w", folder, err)
		}
	}
	return nil
}

// Lock waits for the named lock, which other processes respect too. It calls waiting once if it must wait.
func (h Home) Lock(ctx context.Context, name string, waiting func()) (unlock func(), err error) {
	if err := os.MkdirAll(h.Path(locksFolder), 0o755); err != nil {
		return nil, fmt.Errorf("creating the cache (set KUBEREPRO_HOME to a writable folder): %w", err)
	}
	lock := flock.New(h.Path(locksFolder, name))
	held, err := lock.TryLock()
	if err == nil && !held {
		waiting()
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// WriteFile replaces a file in one step, so that a reader or a crash never sees half of it.
func WriteFile(path string, data []byte) error { return output.WriteFile(path, data) }
