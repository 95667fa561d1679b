package harness

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/onsi/ginkgo/v2/ginkgo/command"
	ginkgorun "github.com/onsi/ginkgo/v2/ginkgo/run"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/machine/environ"
	"github.com/kuberepro/kuberepro/internal/machine/interrupt"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/store/runstate"
)

const launcherVariable = "KUBEREPRO_LAUNCHER"

// launcher is a test binary that was given --jobs, as the processes that it has started know it.
type launcher struct {
	State runstate.Folder
	// Dir is where the paths in the flags start.
	Dir string
	// Stdout is a descriptor of its standard output, where steps show as they happen. Ginkgo would hold them back.
	Stdout int
	out    *os.File
}

// findLauncher returns this process's launcher, if it has one, and moves to its folder.
func findLauncher() (l *launcher, err error) {
	described, launched := os.LookupEnv(launcherVariable)
	if !launched {
		return nil, nil
	}
	l = &launcher{}
	if err := json.Unmarshal([]byte(described), l); err != nil {
		return nil, fmt.Errorf("reading %s, which only the suite itself may set: %w", launcherVariable, err)
	}
	syscall.CloseOnExec(l.Stdout)
	l.out = os.NewFile(uintptr(l.Stdout), "the launcher's output")
	return l, errors.Join(os.Unsetenv(launcherVariable), os.Chdir(l.Dir))
}

// launch carries a plan out on Ginkgo's processes, and returns the exit code. It starts and closes the run itself,
// because the ginkgo command passes no signal on and has one exit code for all failures.
func launch(ctx context.Context, t *testing.T, plan runner.Plan, processes int, reporting types.ReporterConfig) int {
	cli := ginkgorun.BuildRunCommand()
	ctx, stop := interrupt.Context(ctx) // that command has just taken the signals
	defer stop()
	printer := ui.New(os.Stdout)
	run, err := runner.Start(ctx, plan, printer)
	if err != nil {
		printer.Line("kuberepro: " + err.Error())
		return exit.ForError(err)
	}
	if run.Prevented != nil {
		return run.Finish(ctx)
	}
	state := run.State()
	ctx, untie := state.Watch(ctx)
	defer untie()
	options := []string{"--procs=" + strconv.Itoa(processes), "--silence-skips", "--force-newlines", "--no-color=" + strconv.FormatBool(reporting.NoColor),
		"--v=" + strconv.FormatBool(reporting.Verbose), "--vv=" + strconv.FormatBool(reporting.VeryVerbose)}
	err = runProcesses(t, cli, state, options)
	code := run.Finish(ctx)
	if err != nil && code == exit.OK {
		printer.Line("error: " + err.Error())
		return exit.Unknown
	}
	return code
}

func runProcesses(t *testing.T, cli command.Command, state runstate.Folder, options []string) (err error) {
	program, programErr := os.Executable()
	dir, dirErr := os.Getwd()
	stdout, stdoutErr := syscall.Dup(syscall.Stdout) // unlike Go's own descriptors, this one is inherited
	if stdoutErr == nil {
		defer func() { _ = syscall.Close(stdout) }()
	}
	described, jsonErr := json.Marshal(launcher{State: state, Dir: dir, Stdout: stdout})
	suite := state.Path(suiteName + ".test") // Ginkgo knows a compiled suite by this ending
	if err := errors.Join(programErr, dirErr, stdoutErr, jsonErr, os.Symlink(program, suite)); err != nil {
		t.Errorf("starting Ginkgo's processes: %v", err)
		return err
	}
	defer environ.Lend(launcherVariable, string(described))()
	defer func() { // Ginkgo's commands end by a panic
		switch ending := recover().(type) {
		case nil:
		case command.AbortDetails:
			if ending.Error != nil {
				t.Errorf("running Ginkgo's processes: %v", ending.Error)
			}
			if ending.ExitCode != 0 {
				err = errors.New("one of Ginkgo's processes failed")
			}
		default:
			panic(ending)
		}
	}()
	cli.Run(append(options, suite), processArguments(os.Args[1:], flag.Args(), t.Name()))
	return nil
}

// processArguments are the binary's own, which end in names, for a process that runs only the suite's test.
func processArguments(args, names []string, test string) []string {
	flags := slices.DeleteFunc(slices.Clone(args[:len(args)-len(names)]), func(arg string) bool {
		return arg == "--" || strings.HasPrefix(strings.TrimLeft(arg, "-"), "ginkgo.parallel.")
	})
	return slices.Concat(flags, []string{"--test.run=^" + regexp.QuoteMeta(test) + "$", "--"}, names)
}
