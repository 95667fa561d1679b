package main

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/diagnose"
	"github.com/kuberepro/kuberepro/internal/diagnose/bundle"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/usage"
)

const standardInput = "-"

func diagnoseCommand(k *known) *cobra.Command {
	var asJSON, possible bool
	cmd := &cobra.Command{
		Use:   "diagnose [FILE | FOLDER]...",
		Short: "Find the scenarios whose failure shows in a log, and their proven fixes",
		Long: `diagnose reads logs, folders and archives, or else standard input, and prints the scenarios that match, best first.
A sure match comes with its fixes, a possible one with a command that confirms it, and a consequence with the commands
that fetch the next log. It needs no Docker, and sends nothing anywhere. It exits 0 on a sure match and 1 on none.`,
		Example: "  kuberepro diagnose ansible.log cilium-sysdump.zip\n  journalctl -u kubelet | kuberepro diagnose --json",
		RunE: func(cmd *cobra.Command, files []string) error {
			all, err := k.all()
			if err != nil {
				return err
			}
			if len(files) == 0 {
				files = []string{standardInput}
			}
			searched := catalog.ForDiagnosis(all)
			searcher, err := diagnose.NewSearcher(searched)
			if err != nil {
				return err
			}
			var matches []diagnose.Match
			var unread error
			for _, file := range files {
				unread = errors.Join(unread, eachLog(cmd, file, func(name string, log io.Reader) error {
					found, err := searcher.Log(cmd.Context(), name, log)
					matches = diagnose.Rank(append(matches, found...))
					return err
				}))
			}
			if unread != nil {
				unread = usage.Mistake(unread)
			}
			if cmd.Context().Err() != nil || unread != nil && len(matches) == 0 {
				return unread
			}
			sure, write := diagnose.Only(diagnose.Sure, matches), writeAdvice
			if asJSON {
				if write = writeAdviceJSON; !possible {
					matches = sure
				}
			}
			if err := errors.Join(write(cmd.OutOrStdout(), searched, matches), unread); err != nil || len(sure) > 0 {
				return err
			}
			return exitCode(exit.Finding)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the sure matches as a JSON array")
	cmd.Flags().BoolVar(&possible, "possible", false, "with --json, add the possible matches and the consequences")
	return cmd
}

// eachLog visits the logs in a file, a folder or standard input.
func eachLog(cmd *cobra.Command, name string, visit bundle.Visitor) error {
	ctx, input := cmd.Context(), cmd.InOrStdin()
	if name != standardInput {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			return bundle.Folder(ctx, name, visit)
		}
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		input = file
	} else if name = "standard input"; input == os.Stdin && ui.IsTerminal(os.Stdin) {
		cmd.PrintErrln("Paste the log, and end it with Ctrl-D.")
	}
	return bundle.Stream(ctx, name, interruptible(ctx, input), visit)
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
