package output

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, e Evidence, text string, names ...string) {
	t.Helper()
	for _, name := range names {
		must(t, os.MkdirAll(filepath.Dir(e.path(name)), 0o755))
		must(t, os.WriteFile(e.path(name), []byte(text), 0o600))
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestResetDeletesOnlyWhatBedsWrote(t *testing.T) {
	ours := strings.Fields(`control/transcript.txt failure/console-boot.log 2/bad-fix-1/node1-journal.log fix-2/node2-pods.log
		candidate-control/events.log non-fix-1/objects.log candidate/node1-boot.log`)
	theirs := strings.Fields(`my-fix.sh failure/my-fix.sh failure/my-boot.log 2/bad-fix-1/notes.log 2/notes saved/transcript.txt
		failure/old/transcript.txt transcript.txt`)
	for state, write := range map[string]func(Evidence){
		"of the first release": func(e Evidence) { put(t, e, "", append(ours, recordFile)...) },
		"killed":               func(e Evidence) { must(t, e.Reset()); put(t, e, "", append(ours, "control/extra-a.log")...) },
		"finished": func(e Evidence) {
			must(t, e.Reset())
			put(t, e, "", append(ours, "control/extra-a.log")...)
			must(t, e.Seal())
		},
	} {
		e := Evidence(filepath.Join(t.TempDir(), "x"))
		write(e)
		put(t, e, "mine", theirs...)
		must(t, e.Reset())
		for _, name := range append(ours, "control") {
			if exists(e.path(name)) {
				t.Errorf("%s: %s is left", state, name)
			}
		}
		for _, name := range theirs {
			if !exists(e.path(name)) {
				t.Errorf("%s: %s is gone", state, name)
			}
		}
	}
}

func TestAUsersFileWhereBedsWriteIsRefused(t *testing.T) {
	for _, name := range []string{"failure/transcript.txt", "failure/extra-notes.log", "failure/events.log", "fix-2", recordFile} {
		e := Evidence(filepath.Join(t.TempDir(), "x"))
		must(t, e.Reset())
		put(t, e, "ours", "control/transcript.txt", "failure/transcript.txt")
		must(t, e.Seal())
		put(t, e, "mine", name)
		if e.Check() == nil || e.Reset() == nil || !exists(e.path(name)) || !exists(e.path("control/transcript.txt")) {
			t.Errorf("%s was not refused, or something was deleted first", name)
		}
		if IsEvidence(os.DirFS(e.path("..")), "x/"+name) {
			t.Errorf("%s counts as evidence", name)
		}
	}
	unmarked := Evidence(t.TempDir())
	if put(t, unmarked, "mine", "control/transcript.txt"); unmarked.Reset() == nil {
		t.Error("a folder that only has a scenario's name was emptied")
	}
}

func TestOneHolderAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	unlock, err := Lock(dir)
	must(t, err)
	if _, err := Lock(dir + "/."); !errors.Is(err, ErrInUse) {
		t.Errorf("a second lock gives %v", err)
	}
	impatient, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := AwaitLock(impatient, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting gives %v", err)
	}
	time.AfterFunc(20*time.Millisecond, unlock)
	next, err := AwaitLock(t.Context(), dir)
	must(t, err)
	next()
}

func TestWritersOfOneFileDoNotCollide(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 50 {
				if err := WriteFile(filepath.Join(dir, "file"), make([]byte, 1<<16)); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	writers.Wait()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
