package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/diagnose"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
)

const standardInput = "-"

func diagnoseCommand(k *known) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "diagnose [FILE...]",
		Short: "Find the scenarios whose failure shows in a log, and their proven fixes",
		Long: `diagnose reads logs or a pasted issue, or else standard input, and prints the scenarios that match, best first.
It needs no Docker, and sends nothing anywhere. It exits 0 on a match and 1 on none.`,
		Example: "  kuberepro diagnose ansible.log\n  journalctl -u kubelet | kuberepro diagnose --json",
		RunE: func(cmd *cobra.Command, files []string) error {
			all, err := k.all()
			if err != nil {
				return err
			}
			if len(files) == 0 {
				files = []string{standardInput}
			}
			var matches []diagnose.Match
			var unread error
			for _, file := range files {
				found, err := diagnoseFile(cmd, all, file)
				matches, unread = append(matches, found...), errors.Join(unread, err)
			}
			if unread != nil {
				unread = &runner.UsageError{Err: unread}
			}
			if cmd.Context().Err() != nil || unread != nil && len(matches) == 0 {
				return unread
			}
			write := writeAdvice
			if asJSON {
				write = writeAdviceJSON
			}
			if err := errors.Join(write(cmd.OutOrStdout(), diagnose.Rank(matches)), unread); err != nil || len(matches) > 0 {
				return err
			}
			return exitCode(runner.ExitFinding)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func diagnoseFile(cmd *cobra.Command, all []scenario.Scenario, name string) ([]diagnose.Match, error) {
	input := cmd.InOrStdin()
	if name != standardInput {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			return nil, fmt.Errorf("%[1]s is a folder; name its files, as in %[1]s/*", name)
		}
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		input = file
	} else if name = "standard input"; input == os.Stdin && ui.IsTerminal(os.Stdin) {
		cmd.PrintErrln("Paste the log, and end it with Ctrl-D.")
	}
	return diagnose.Log(cmd.Context(), all, name, interruptible(cmd.Context(), input))
}

// interruptible lets Ctrl-C end a read from a terminal or a pipe that has nothing to say.
func interruptible(ctx context.Context, input io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { _ = writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(writer, input)
		_ = writer.CloseWithError(err)
	}()
	return reader
}
