// Package environ lends the process's environment to libraries that can be configured in no other way.
package environ

import (
	"os"
	"sync"
)

type loan struct {
	users    int
	before   string
	wasSet   bool
	ourValue string
}

var (
	mu    sync.Mutex
	loans = map[string]*loan{}
)

// Lend sets a variable until every borrower has called restore. A value that the program itself sets meanwhile stays.
func Lend(name, value string) (restore func()) {
	mu.Lock()
	defer mu.Unlock()
	l := loans[name]
	if l == nil {
		l = &loan{}
		l.before, l.wasSet = os.LookupEnv(name)
		loans[name] = l
	}
	l.users++
	l.ourValue = value
	_ = os.Setenv(name, value) // fails only for a name or value that no environment can hold
	return sync.OnceFunc(func() {
		mu.Lock()
		defer mu.Unlock()
		if l.users--; l.users > 0 {
			return
		}
		delete(loans, name)
		switch {
		case os.Getenv(name) != l.ourValue:
		case l.wasSet:
			_ = os.Setenv(name, l.before)
		default:
			_ = os.Unsetenv(name)
		}
	})
}
