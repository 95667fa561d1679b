package beds

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// SaveLogs saves the journals, pod logs and events beside the transcript. A file whose source cannot be
// read says why, since a bed that has died is the one whose other logs matter most.
func (r *Running) SaveLogs(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, timescale.Of(time.Minute))
	defer cancel()
	sources := map[string]func(io.Writer) error{}
	script := func(file, machine, script string) {
		sources[file] = func(w io.Writer) error {
			process := r.set.Shell(machine, script)
			process.Stdout, process.Stderr = w, w
			_, err := r.lab.engine.Exec(ctx, process)
			return err
		}
	}
	for _, machine := range r.set.All() {
		sources[machine+"-boot.log"] = func(w io.Writer) error { return r.bootLog(ctx, machine, w) }
	}
	for _, node := range r.Nodes() {
		script(node+"-journal.log", node, "journalctl --no-pager --output short-iso-precise")
	}
	for _, log := range Traits(r.set.Spec).Logs {
		script(log.Name+".log", cmp.Or(log.Node, machines.Console), log.Script)
	}
	for _, log := range r.set.Spec.Logs {
		script("extra-"+log.Name+".log", cmp.Or(log.Node, machines.Console), log.Script)
	}

	var saving sync.WaitGroup
	failures := make(chan error, len(sources))
	for file, read := range sources {
		saving.Go(func() {
			var log command.Capture
			if err := read(&log); err != nil {
				_, _ = io.WriteString(&log, "\n[could not be read: "+err.Error()+"]\n")
			}
			failures <- r.transcript.saveLog(file, log.String())
		})
	}
	saving.Wait()
	var err error
	for range sources {
		err = errors.Join(err, <-failures)
	}
	return err
}

func (r *Running) bootLog(ctx context.Context, machine string, w io.Writer) error {
	log, err := r.lab.engine.ContainerLogs(ctx, r.set.Container(machine), client.ContainerLogsOptions{ShowStdout: true, ShowStderr: true})
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	_, err = io.Copy(w, log) // with a terminal, the log is one plain stream
	return err
}
