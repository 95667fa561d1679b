package runstate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func create(t *testing.T) *Owner {
	t.Setenv("KUBEREPRO_HOME", t.TempDir())
	owner, err := Create(t.Context(), Progress{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = owner.Remove() })
	return owner
}

func TestJobsTakeTurnsOnFewCores(t *testing.T) {
	for _, c := range []struct {
		cores, turns int
		needs        []int
	}{
		{2, 1, []int{1, 1, 0}},
		{2, 2, []int{2, 1, 0}},
		{4, 1, []int{2, 2}},
		{3, 3, []int{2, 2, 2}},
		{1, 2, []int{9, 9}},
	} {
		synctest.Test(t, func(t *testing.T) {
			state, start := Folder(t.TempDir()), time.Now()
			var jobs sync.WaitGroup
			for _, need := range c.needs {
				jobs.Go(func() {
					release, err := state.Take(t.Context(), Resource{"cores", c.cores}, need, func() {})
					if err != nil {
						t.Error(err)
						return
					}
					time.Sleep(10 * time.Second)
					release()
				})
			}
			if jobs.Wait(); int(time.Since(start)/(10*time.Second)) != c.turns {
				t.Errorf("%+v took %s", c, time.Since(start))
			}
		})
	}
}

func TestAJobThatGivesUpWaitingHoldsNothing(t *testing.T) {
	state, cores := Folder(t.TempDir()), Resource{"cores", 2}
	mustNotWait := func() { t.Fatal("a free core was not given") }
	if release, err := state.Take(t.Context(), cores, 1, mustNotWait); err != nil {
		t.Fatal(err)
	} else {
		defer release()
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := state.Take(ctx, cores, 2, cancel); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if _, err := state.Take(t.Context(), cores, 1, mustNotWait); err != nil {
		t.Error(err)
	}
}

func TestNoUpdateIsLost(t *testing.T) {
	owner, failure := create(t), errors.New("after the change")
	var jobs sync.WaitGroup
	for i := range 20 {
		jobs.Go(func() {
			err := owner.Update(func(p *Progress) error {
				p.Begun = append(p.Begun, fmt.Sprint(i))
				return failure
			})
			if !errors.Is(err, failure) {
				t.Errorf("got %v", err)
			}
		})
	}
	jobs.Wait()
	if progress, err := owner.Read(); len(progress.Begun) != 20 {
		t.Errorf("got %v (%v)", progress.Begun, err)
	}
}

func TestWhatStopsARun(t *testing.T) {
	owner := create(t)
	ending, end := context.WithCancel(t.Context())
	_, untie := owner.Watch(ending)
	untie()
	if end(); owner.Stopped() {
		t.Fatal("a process that ended in peace stopped the run")
	}

	other, untieOther := owner.Watch(t.Context())
	defer untieOther()
	interrupted, interrupt := context.WithCancel(t.Context())
	_, untie = owner.Watch(interrupted)
	defer untie()
	interrupt()
	<-other.Done()

	orphaned := create(t)
	if err := orphaned.alive.Unlock(); err != nil || !orphaned.Stopped() {
		t.Errorf("a run goes on without its owner (%v)", err)
	}
}

func TestNoJobBeginsOnceTheRunCloses(t *testing.T) {
	owner := create(t)
	if err := owner.AwaitJobs(); err != nil {
		t.Fatal(err)
	}
	if _, err := owner.BeginJob(); err == nil {
		t.Error("a job began")
	}
	if err := owner.Remove(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(string(owner.Folder)); err == nil {
		t.Error("the state is left")
	}
}
