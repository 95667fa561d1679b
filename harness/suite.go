package harness

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"testing"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// Suite is a Ginkgo suite with one spec for each scenario. Its test binary takes the flags and names of
// `kuberepro run`, proves every scenario if none is selected, and exits as the command does.
//
//	var suite = harness.NewSuite(mine)
//
//	func TestMain(m *testing.M)       { os.Exit(suite.Main(m)) }
//	func TestScenarios(t *testing.T) { suite.Run(t) }
type Suite struct {
	scenarios []scenario.Scenario
	plan      runner.Plan
	code      int
}

// NewSuite returns the suite of these scenarios.
func NewSuite(scenarios ...scenario.Scenario) *Suite { return &Suite{scenarios: scenarios} }

// Main reads the flags, runs the tests, and returns the exit code. Call it from TestMain.
func (s *Suite) Main(m *testing.M) int {
	flags := runner.Defaults()
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Bind(set)
	var folders catalog.Folders
	if flag.Lookup("catalog") == nil { // the caller's own flag of that name comes first
		folders.Bind(set)
	}
	set.VisitAll(func(f *pflag.Flag) { flag.Var(f.Value, f.Name, f.Usage) })
	flag.Parse()
	flags.Names = flag.Args()
	flags.DefaultToAll()
	all, err := folders.AddTo(s.scenarios)
	if err == nil {
		s.plan, err = flags.Plan(context.Background(), all)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kuberepro:", plain.Text(err.Error()))
		return runner.ExitUsage
	}
	if code := m.Run(); s.code == runner.ExitOK {
		return code
	}
	return s.code
}

// Run runs the specs. Call it from one test.
func (s *Suite) Run(t *testing.T) {
	if len(s.plan.Scenarios) == 0 {
		t.Fatal("the suite has no plan; call its Main from TestMain")
	}
	suiteConfig, reporterConfig := ginkgo.GinkgoConfiguration()
	// Ginkgo's own ways to choose or repeat specs would leave results.json short, or retry a failure into green.
	if suiteConfig.FlakeAttempts > 1 || suiteConfig.ParallelTotal > 1 || suiteConfig.LabelFilter != "" ||
		len(suiteConfig.FocusStrings)+len(suiteConfig.SkipStrings) > 0 {
		s.code = runner.ExitUsage
		t.Fatal("select scenarios by name or with -label; Ginkgo's filters, retries and processes are not supported")
	}
	suiteConfig.Timeout = time.Duration(math.MaxInt64 / 2) // each scenario has its own deadline
	printer := ui.New(os.Stdout)
	reporterConfig.NoColor, reporterConfig.SilenceSkips, reporterConfig.ForceNewlines = !printer.Colour(), true, true

	ctx, stop := runner.Interruptible(t.Context())
	defer stop()
	run, err := runner.Start(ctx, s.plan, printer)
	if err != nil {
		s.code = runner.ErrorCode(err)
		t.Fatal(err)
	}
	if run.Prevented == nil && ctx.Err() == nil {
		gomega.RegisterFailHandler(ginkgo.Fail)
		ginkgo.BeforeSuite(func() { ctx, _ = runner.Interruptible(ctx) }) // Ginkgo has just taken the signals
		// Inside one container, Ginkgo keeps the specs in order.
		ginkgo.Describe("scenario", func() {
			for _, sc := range s.plan.Scenarios {
				ginkgo.It(sc.Name, ginkgo.Label(sc.Labels()...), func() { proveSpec(ctx, run, sc) })
			}
		})
		ginkgo.RunSpecs(t, "kuberepro", suiteConfig, reporterConfig)
	}
	if s.code = run.Finish(ctx); s.code != runner.ExitOK {
		t.Fail()
	}
}

// proveSpec is a whole proof in one spec, so that nothing can part a fix from its failure.
func proveSpec(ctx context.Context, run *runner.Run, s scenario.Scenario) {
	outcome := run.Await(ctx, s, func(step result.Step) { ginkgo.By(ui.Title(step)) })
	if ctx.Err() != nil {
		ginkgo.AbortSuite("interrupted")
	}
	if outcome.Accepted && (outcome.Verdict == result.Skipped || outcome.Verdict == result.NotApplicable) {
		ginkgo.Skip(outcome.Message)
	}
	gomega.Expect(outcome).To(Pass())
}
