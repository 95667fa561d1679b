package workspace

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
)

const warmFolder = "warm"

// WarmLife is how long a paused bed may be used. Its clock runs on, and after an hour its pods' tokens have expired.
const WarmLife = 50 * time.Minute

// Warm is what a run leaves for the next run of a scenario. It is a cache, so one that cannot be read counts as none.
type Warm struct {
	// Inputs identifies all that the rest depends on.
	Inputs  string    `json:"inputs"`
	Control *HeldStep `json:"control,omitempty"`
	Bed     *WarmBed  `json:"bed,omitempty"`
}

// HeldStep is a step that held in an earlier run.
type HeldStep struct {
	Step       result.Step `json:"step"`
	Transcript []byte      `json:"transcript"`
	// Excused says that a control held without its health check.
	Excused bool `json:"excused,omitempty"`
}

// WarmBed is a paused bed that has shown the failure.
type WarmBed struct {
	Name    string    `json:"name"`
	Paused  time.Time `json:"paused"`
	Failure HeldStep  `json:"failure"`
	// Before holds what the keeps saw, and Rhythm how the program printed the signature.
	Before map[string]string `json:"before"`
	Rhythm int               `json:"rhythm"`
	// Taken is set before a run touches the bed, so that no other ever gets it.
	Taken bool `json:"taken,omitempty"`
}

// Usable reports whether a run may take the bed.
func (b *WarmBed) Usable() bool { return b != nil && !b.Taken && time.Since(b.Paused) < WarmLife }

// Shelf is where a scenario's Warm is stored.
type Shelf struct {
	home     Home
	scenario string
}

// Shelf returns a scenario's shelf.
func (h Home) Shelf(scenario string) Shelf { return Shelf{h, scenario} }

// Hold waits until no other process uses the shelf, and keeps them from it until release is called.
func (s Shelf) Hold(ctx context.Context, waiting func()) (release func(), err error) {
	return s.home.Lock(ctx, s.lock(), waiting)
}

func (s Shelf) lock() string { return warmFolder + "-" + s.scenario }

// Held reports whether a process uses the shelf.
func (s Shelf) Held() bool { return locked(s.home.Path(locksFolder, s.lock())) }

// Path names a file or folder on the shelf.
func (s Shelf) Path(name string) string { return s.home.Path(warmFolder, s.scenario, name) }

// Read returns what is on the shelf, which may be nothing.
func (s Shelf) Read() (warm Warm) {
	if data, err := os.ReadFile(s.Path(recordFile)); err != nil || json.Unmarshal(data, &warm) != nil {
		return Warm{}
	}
	return warm
}

// Write replaces what is on the shelf. The next sweep removes a bed that is no longer there.
func (s Shelf) Write(warm Warm) error {
	data, err := json.Marshal(warm)
	if err == nil {
		err = os.MkdirAll(s.Path(""), 0o700)
	}
	if err != nil {
		return err
	}
	return WriteFile(s.Path(recordFile), data)
}

// Clear empties the shelf.
func (s Shelf) Clear() error { return os.RemoveAll(s.Path("")) }

// WarmNames lists the scenarios that have a shelf.
func (h Home) WarmNames() []string {
	names, _ := fs.Glob(os.DirFS(h.Path(warmFolder)), "*") // the pattern is sound
	return names
}

// shelves reports whether a bed waits on a shelf, or has been taken from it by a run that is under way.
func (h Home) shelves(name string) bool {
	return slices.ContainsFunc(h.WarmNames(), func(scenario string) bool {
		shelf := h.Shelf(scenario)
		bed := shelf.Read().Bed
		return bed != nil && bed.Name == name && (bed.Usable() || shelf.Held())
	})
}
