package harness

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/machine/interrupt"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/usage"
)

const suiteName = "kuberepro"

// Suite is a Ginkgo suite with one spec for each scenario. Its test binary takes the flags and names of
// `kuberepro run`, proves every scenario if none is selected, and exits as the command does. With --jobs N it runs
// on N of Ginkgo's processes. The ginkgo command runs it too, if a test file of the package imports Ginkgo.
//
//	var suite = harness.NewSuite(mine)
//
//	func TestMain(m *testing.M)      { os.Exit(suite.Main(m)) }
//	func TestScenarios(t *testing.T) { suite.Run(t) }
type Suite struct {
	scenarios []scenario.Scenario
	flags     *runner.Flags
	folders   catalog.Folders
	code      int
}

// NewSuite returns the suite of these scenarios.
func NewSuite(scenarios ...scenario.Scenario) *Suite { return &Suite{scenarios: scenarios} }

// Main reads the flags, runs the tests, and returns the exit code. Call it from TestMain.
func (s *Suite) Main(m *testing.M) int {
	s.flags = new(runner.Defaults())
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.flags.Bind(set)
	if flag.Lookup("catalog") == nil { // the caller's own flag of that name comes first
		s.folders.Bind(set)
	}
	set.VisitAll(func(f *pflag.Flag) { flag.Var(f.Value, f.Name, f.Usage) })
	flag.Parse()
	s.flags.Names = flag.Args()
	s.flags.DefaultToAll()
	if code := m.Run(); s.code == exit.OK {
		return code
	}
	return s.code
}

// Run runs the specs. Call it from one test.
func (s *Suite) Run(t *testing.T) {
	if s.flags == nil {
		t.Fatal("the suite has no flags; call its Main from TestMain")
	}
	ctx, stop := interrupt.Context(context.WithoutCancel(t.Context()))
	defer stop()
	if startedByGinkgo() {
		ctx = interrupt.WithParent(ctx) // that command dies of SIGHUP, and tells no one
	}
	if s.code = s.run(ctx, t); s.code != exit.OK {
		t.Fail()
	}
}

// startedByGinkgo goes by a flag that the ginkgo command always gives, and people do not.
func startedByGinkgo() (given bool) {
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == "ginkgo.parallel.total" })
	return given
}

func (s *Suite) run(ctx context.Context, t *testing.T) int {
	config, reporting := ginkgo.GinkgoConfiguration()
	// The ginkgo command always passes a limit, of an hour unless told otherwise. Each scenario has its own deadline.
	config.Timeout = time.Duration(math.MaxInt64 / 2)
	config.GracePeriod = max(config.GracePeriod, timescale.Of(5*time.Minute)) // for the removal of a stopped spec's beds
	reporting.NoColor = reporting.NoColor || !ui.New(os.Stdout).Colour()
	reporting.SilenceSkips, reporting.ForceNewlines = true, true

	from, err := findLauncher()
	var plan runner.Plan
	if err == nil {
		plan, err = s.plan(ctx, config, from != nil)
	}
	if err != nil {
		if ctx.Err() != nil {
			return exit.Interrupted
		}
		return refuse(t, config, err)
	}
	lanes := plan.Lanes(runtime.NumCPU())
	if processes := min(plan.Jobs, len(lanes)); processes > 1 && config.ParallelTotal == 1 && !config.DryRun {
		return launch(ctx, t, plan, processes, reporting)
	}
	p := &process{ctx: ctx, plan: plan, launcher: from, parallel: config.ParallelTotal > 1}
	return p.runSpecs(t, lanes, config, reporting)
}

func (s *Suite) plan(ctx context.Context, config types.SuiteConfig, launched bool) (runner.Plan, error) {
	switch procs, jobs := config.ParallelTotal, s.flags.Jobs; {
	case config.FlakeAttempts > 1 || config.MustPassRepeatedly > 1:
		return runner.Plan{}, usage.Mistake(errors.New("a proof is never retried, since that could turn a failure green; " +
			"in place of Ginkgo's attempts, give the suite --repeat N"))
	case !launched && procs > 1 && jobs > 1 && jobs != procs:
		return runner.Plan{}, usage.Mistake(fmt.Errorf("--procs %d and --jobs %d disagree; give only one of them", procs, jobs))
	}
	all, err := s.folders.AddTo(s.scenarios)
	if err != nil {
		return runner.Plan{}, err
	}
	s.flags.Filter = ginkgoFilter(all, config)
	plan, err := s.flags.Plan(ctx, all)
	plan.Jobs = max(plan.Jobs, config.ParallelTotal)
	return plan, err
}

// refuse says why the suite cannot run, and returns the exit code.
func refuse(t *testing.T, config types.SuiteConfig, err error) int {
	message := "kuberepro: " + plain.Text(err.Error())
	if config.ParallelTotal == 1 {
		fmt.Fprintln(os.Stderr, message)
		return exit.ForError(err)
	}
	// One of several processes is heard only through a failure, and the others wait for it before their specs.
	unfiltered := types.NewDefaultSuiteConfig()
	unfiltered.ParallelProcess, unfiltered.ParallelTotal, unfiltered.ParallelHost = config.ParallelProcess, config.ParallelTotal, config.ParallelHost
	fail := func() { ginkgo.Fail(message) }
	ginkgo.SynchronizedBeforeSuite(fail, fail)
	ginkgo.It("has a plan", fail)
	ginkgo.RunSpecs(t, suiteName, unfiltered)
	return exit.ForError(err)
}
