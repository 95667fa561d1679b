package harness

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/machine/interrupt"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/store/runstate"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// process is one of Ginkgo's. The first starts and closes the run, unless a launcher does.
type process struct {
	// ctx ends when the run is to stop. It is a field because Ginkgo's nodes can hand nothing to each other.
	ctx      context.Context
	plan     runner.Plan
	launcher *launcher
	parallel bool

	run    *runner.Run
	worker *runner.Worker
	untie  func()
	code   int
}

// runSpecs returns the exit code.
func (p *process) runSpecs(t *testing.T, lanes []runner.Lane, config types.SuiteConfig, reporting types.ReporterConfig) int {
	p.untie = func() {}
	defer func() { p.untie() }()
	finish := sync.OnceFunc(func() {
		if p.run != nil {
			p.code = p.run.Finish(p.ctx)
		}
	})
	gomega.RegisterFailHandler(ginkgo.Fail)
	ginkgo.SynchronizedBeforeSuite(p.start, p.join)
	p.declareSpecs(lanes)
	ginkgo.ReportAfterSuite("results.json and the pages", func(report ginkgo.Report) {
		if p.run == nil {
			return
		}
		if !p.parallel { // Finish reports the error, with the summary, below all that Ginkgo prints
			_ = p.run.Close(p.ctx)
		} else if finish(); p.code != exit.OK && report.SuiteSucceeded {
			ginkgo.Fail(fmt.Sprint("the run's exit code is ", p.code))
		}
	})
	passed := ginkgo.RunSpecs(t, suiteName, config, reporting)
	finish() // Ginkgo leaves its last node out if another process has died
	switch {
	case p.code != exit.OK || passed:
		return p.code
	case p.ctx.Err() != nil:
		return exit.Interrupted
	}
	return exit.Unknown
}

// takeSignals takes them back from Ginkgo, which skips the clean-up at the second one and ignores nohup.
func (p *process) takeSignals() { p.ctx, _ = interrupt.Context(p.ctx) }

// start runs in the first process alone, and returns the path of the run's state.
func (p *process) start() []byte {
	if p.launcher != nil {
		return []byte(p.launcher.State)
	}
	p.takeSignals()
	run, err := runner.Start(p.ctx, p.plan, ui.New(os.Stdout))
	if err != nil {
		p.code = exit.ForError(err)
		ginkgo.Fail(plain.Text(err.Error()))
	}
	if p.run = run; run.Prevented != nil {
		ginkgo.Skip(plain.Text(redact.Secrets(run.Prevented.Error()))) // the verdicts decide whether that fails the run
	}
	return []byte(run.State())
}

func (p *process) join(path []byte) {
	if p.run == nil {
		p.takeSignals()
	}
	state, out := runstate.Folder(path), os.Stdout
	if p.launcher != nil {
		out = p.launcher.out
	}
	if p.parallel {
		p.ctx, p.untie = state.Watch(p.ctx)
	}
	var err error
	if p.worker, err = runner.Join(p.plan, state, ui.New(out), p.launcher != nil); err != nil {
		ginkgo.Fail(plain.Text(err.Error()))
	}
}
