// Command kuberepro proves public bug reports about Kubernetes deployments, and their fixes.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/machine/interrupt"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/version"
)

func main() {
	ctx, stop := interrupt.Context(context.Background())
	code := execute(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

// exitCode ends a command that has already said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	// Whatever fails before this hook is a mistake in the command line.
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	cmd, err := root.ExecuteContextC(ctx)
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(code)
	}
	code, message := exit.ForError(err), err.Error()
	switch {
	case ctx.Err() != nil:
		code, message = exit.Interrupted, "interrupted"
	case !understood:
		code, message = exit.Usage, fmt.Sprintf("%s\nSee `%s --help`.", message, cmd.CommandPath())
	}
	if cmd.Annotations[runByGit] != "" {
		code = max(code, gitStops)
	}
	_, _ = fmt.Fprintln(stderr, "kuberepro:", plain.Text(message))
	return code
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kuberepro",
		Short: "Prove public bug reports about Kubernetes deployments, and their fixes",
		Long: `kuberepro runs a bug report on the real software, in Docker: it shows that the report's configuration gives
the exact failure, that the fix cures it, and which advice does not.

Exit codes: 0 as expected, 1 the software behaved otherwise, 2 bad usage, 3 nothing is known, 130 interrupted.`,
		Example: `  kuberepro list
  kuberepro diagnose ansible.log
  kuberepro run read-only-usr
  kuberepro run cilium-kube-owner --set kube_owner=root`,
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	k := &known{}
	k.folders.Bind(root.PersistentFlags())
	_ = root.MarkPersistentFlagDirname("catalog") // the flag exists
	root.AddCommand(listCommand(k), showCommand(k), runCommand(k), tryCommand(k), bisectCommand(k), classifyCommand(k),
		breakCommand(k), shellCommand(k), checkCommand(k),
		diagnoseCommand(k), doctorCommand(k), cleanCommand(k), newCommand(k), lintCommand(k), imagesCommand(k), reportCommand())
	return root
}
