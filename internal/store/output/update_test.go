package output

import (
	"os"
	"path/filepath"
	"testing"
)

const page, storedLog = "scenario.a.html", Logs + "/a.json"

func written(t *testing.T, dir string, files Files) Update {
	t.Helper()
	u, err := Prepare(dir, files)
	must(t, err)
	must(t, u.Write())
	return u
}

func TestOnlyWhatIsListedAndUnchangedIsReplaced(t *testing.T) {
	for _, c := range []struct {
		name, text string
		ours       bool
	}{
		{Index, "one\n", true}, {Index, "one\r\n", true}, {storedLog, "one\n", true},
		{Index, "one\nand mine\n", false}, {Index, "", false}, {storedLog, "mine", false}, {page, "one\n", false}, {List, "{}", false},
	} {
		top := t.TempDir()
		dir := filepath.Join(top, "out")
		written(t, dir, Files{Index: []byte("one\n"), storedLog: []byte("one\n")})
		must(t, os.WriteFile(filepath.Join(dir, c.name), []byte(c.text), 0o600))
		_, err := Prepare(dir, Files{Index: []byte("two"), storedLog: []byte("two"), page: []byte("two")})
		if (err == nil) != c.ours || Wrote(os.DirFS(top), "out/"+c.name) != c.ours {
			t.Errorf("%s with %q: got %v, want ours to be %v", c.name, c.text, err, c.ours)
		}
	}
}

func TestAnUpdateThatWasCutShortCanBeDoneAgain(t *testing.T) {
	dir := t.TempDir()
	written(t, dir, Files{Index: []byte("first")})
	for _, text := range []string{"second", "third"} {
		written(t, dir, Files{Index: []byte(text)})
		must(t, os.WriteFile(filepath.Join(dir, Index), []byte("first"), 0o600)) // as if only the list had been written
	}
	written(t, dir, Files{Index: []byte("last")})
}

func TestOnlyOurOtherFilesAreRemoved(t *testing.T) {
	dir := t.TempDir()
	written(t, dir, Files{page: []byte("a"), "scenario.edited.html": []byte("b"), storedLog: []byte("c")})
	written(t, dir, Files{Index: []byte("d")})
	put(t, Evidence(dir), "mine", "scenario.edited.html", "scenario.mine.html", Logs+"/mine.json")
	must(t, written(t, dir, Files{Index: []byte("e")}).RemoveOthers())
	for name, want := range map[string]bool{page: false, storedLog: false, Index: true, "scenario.edited.html": true, "scenario.mine.html": true, Logs + "/mine.json": true} {
		if exists(filepath.Join(dir, name)) != want {
			t.Errorf("%s: want it there to be %v", name, want)
		}
	}
}
