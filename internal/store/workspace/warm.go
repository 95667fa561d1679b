package workspace

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/snapshot"
)

const warmFolder = "warm"

// WarmLife is how long a paused bed may be used. Its clock runs on, and after an hour its pods' tokens have expired.
const WarmLife = 50 * time.Minute

// Warm is what a run leaves for the next run of a scenario. It is a cache, so one that cannot be read counts as none.
type Warm struct {
	// Inputs identifies all that the rest depends on.
	Inputs  string      `json:"inputs"`
	Control *PassedStep `json:"control,omitempty"`
	Bed     *WarmBed    `json:"bed,omitempty"`
}

// PassedStep is a step that passed in an earlier run.
type PassedStep struct {
	Step       result.Step `json:"step"`
	Transcript []byte      `json:"transcript"`
	// Excused says that a control passed without its health check.
	Excused bool `json:"excused,omitempty"`
	// Restarting names the programs that keep restarting in a control.
	Restarting []string `json:"restarting,omitempty"`
	// Usual is what a control changed by itself.
	Usual *snapshot.Usual `json:"usual,omitempty"`
}

// WarmBed is a paused bed that has shown the failure.
type WarmBed struct {
	Name    string     `json:"name"`
	Paused  time.Time  `json:"paused"`
	Failure PassedStep `json:"failure"`
	// Before holds what the keeps saw, and LogPattern how the program printed the signature.
	Before     map[string]string `json:"before"`
	LogPattern int               `json:"logPattern"`
	// Start is what the standing rules know of the bed from before its trigger.
	Start snapshot.Facts `json:"start"`
	// Taken is set before a run touches the bed, so that no other ever gets it.
	Taken bool `json:"taken,omitempty"`
}

// Usable reports whether a run may take the bed.
func (b *WarmBed) Usable() bool { return b != nil && !b.Taken && time.Since(b.Paused) < WarmLife }

// WarmCache is where a scenario's Warm is stored.
type WarmCache struct {
	home     Home
	scenario string
}

// WarmCache returns a scenario's cache.
func (h Home) WarmCache(scenario string) WarmCache { return WarmCache{h, scenario} }

// Hold waits until no other process uses the cache, and keeps them from it until release is called.
func (s WarmCache) Hold(ctx context.Context, waiting func()) (release func(), err error) {
	return s.home.Lock(ctx, s.lock(), waiting)
}

func (s WarmCache) lock() string { return warmFolder + "-" + s.scenario }

// Held reports whether a process uses the cache.
func (s WarmCache) Held() bool { return locked(s.home.Path(locksFolder, s.lock())) }

// Path names a file or folder in the cache.
func (s WarmCache) Path(name string) string { return s.home.Path(warmFolder, s.scenario, name) }

// Read returns what is in the cache, which may be nothing.
func (s WarmCache) Read() (warm Warm) {
	if data, err := os.ReadFile(s.Path(recordFile)); err != nil || json.Unmarshal(data, &warm) != nil {
		return Warm{}
	}
	return warm
}

// Write replaces what is in the cache. The next sweep removes a bed that is no longer there.
func (s WarmCache) Write(warm Warm) error {
	data, err := json.Marshal(warm)
	if err == nil {
		err = os.MkdirAll(s.Path(""), 0o700)
	}
	if err != nil {
		return err
	}
	return WriteFile(s.Path(recordFile), data)
}

// Clear empties the cache.
func (s WarmCache) Clear() error { return os.RemoveAll(s.Path("")) }

// WarmNames lists the scenarios that have a cache.
func (h Home) WarmNames() []string {
	names, _ := fs.Glob(os.DirFS(h.Path(warmFolder)), "*") // the pattern is sound
	return names
}

// holdsWarm reports whether a bed waits in a cache, or has been taken from it by a run that is under way.
func (h Home) holdsWarm(name string) bool {
	return slices.ContainsFunc(h.WarmNames(), func(scenario string) bool {
		cache := h.WarmCache(scenario)
		bed := cache.Read().Bed
		return bed != nil && bed.Name == name && (bed.Usable() || cache.Held())
	})
}
