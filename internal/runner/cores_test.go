package runner

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
)

func TestClustersTakeTurnsOnFewCores(t *testing.T) {
	hosts := bed.Spec{Kind: bed.Hosts, Nodes: 3}
	cluster := func(nodes int) bed.Spec { return bed.Spec{Kind: bed.Cluster, Nodes: nodes} }
	for _, c := range []struct {
		cores, turns int
		beds         []bed.Spec
	}{
		{2, 1, []bed.Spec{cluster(1), cluster(1), hosts}},
		{2, 2, []bed.Spec{cluster(2), cluster(1), hosts}},
		{4, 1, []bed.Spec{cluster(2), cluster(2)}},
		{1, 2, []bed.Spec{cluster(9), cluster(9)}},
	} {
		synctest.Test(t, func(t *testing.T) {
			machine, start := newCores(c.cores), time.Now()
			var jobs sync.WaitGroup
			for _, spec := range c.beds {
				jobs.Go(func() {
					release, err := machine.take(t.Context(), spec, func() {})
					if err != nil {
						t.Error(err)
						return
					}
					time.Sleep(time.Minute)
					release()
				})
			}
			if jobs.Wait(); time.Since(start) != time.Duration(c.turns)*time.Minute {
				t.Errorf("%+v took %s", c, time.Since(start))
			}
		})
	}
}
